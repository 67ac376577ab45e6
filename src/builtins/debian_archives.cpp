#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>

#include "base/parallel.hpp"
#include "builtins/debian_stages.hpp"
#include "builtins/functions.hpp"
#include "builtins/parameters.hpp"
#include "packages/deb/repack.hpp"

namespace rootsmith::builtins {
namespace {

// One run of dpkg.
struct Round {
  std::vector<std::size_t> packages;
  bool is_essential = false;
  const char* option = "--force-depends";
};

std::vector<Round> rounds_of(const std::vector<packages::Unpacked>& all, const Context& context) {
  auto stages = debian_stages(all, context.contents);
  std::vector<Round> rounds;
  for (const auto& name : context.words("first")) {
    const auto found =
        std::ranges::find_if(stages.essential, [&](auto index) { return all[index].package.name == name; });
    if (found == stages.essential.end()) continue;
    rounds.push_back({{*found}, true});
    stages.essential.erase(found);
  }
  rounds.push_back({stages.essential, true});
  rounds.push_back({stages.early});
  rounds.push_back({stages.rest, false, "--no-force-depends"});
  std::erase_if(rounds, [](const Round& round) { return round.packages.empty(); });
  return rounds;
}

tree::Tree stages_file(const std::vector<Round>& rounds, const Context& context) {
  std::string text;
  for (const auto& round : rounds)
    text += fmt::format("{} {}.deb\n", round.option, fmt::join(round.packages, ".deb "));
  return context.only_file("stages", text);
}

}  // namespace

tree::Tree debian_archives(Context& context) {
  const auto all = take_packages(context);
  std::vector<tree::Blob> files(all.size());
  parallel_for(all.size(), context.threads, [&](std::size_t i) {
    files[i] = context.contents.add([&](const Sink& sink) {
      if (!packages::deb::can_repack(all[i].tree)) return stream_file(context.downloads.at(i), sink);
      packages::deb::repack(all[i].tree, context.contents, context.parameters.value("gzip_control", false),
                            sink);
    });
  });
  auto result = stages_file(rounds_of(all, context), context);
  for (std::size_t i = 0; i < files.size(); ++i)
    result.put(fmt::format("{}.deb", i), tree::Entry::file(files[i]));
  return result;
}

tree::Tree debian_rounds(Context& context) {
  const auto all = take_packages(context);
  auto rounds = rounds_of(all, context);
  const bool essential = context.parameters.at("essential");
  std::erase_if(rounds, [&](const Round& round) { return round.is_essential != essential; });
  tree::Tree result;
  std::size_t count = 0;
  for (auto& round : rounds) {
    for (auto& index : round.packages) {
      const auto name = fmt::format("{}.deb", count);
      if (packages::deb::can_repack(all[index].tree)) {
        result.overlay(all[index].tree, name);
      } else {
        result.put(name, tree::Entry::file(context.contents.add(
                             [&](const Sink& sink) { stream_file(context.downloads.at(index), sink); })));
      }
      // Renumber the packages, so that the result does not depend on those of other rounds.
      index = count++;
    }
  }
  result.overlay(stages_file(rounds, context));
  return result;
}

tree::Tree debian_repack(Context& context) {
  const auto rounds = context.take("rounds");
  const bool gzip_control = context.parameters.at("gzip_control");
  tree::Tree result;
  Strings unpacked;
  for (const auto& [path, entry] : rounds.entries()) {
    if (path.find('/') != path.npos) continue;
    if (entry.kind == tree::Kind::directory) {
      unpacked.push_back(path);
    } else {
      result.put(path, entry);
    }
  }
  std::vector<tree::Blob> files(unpacked.size());
  parallel_for(files.size(), context.threads, [&](std::size_t i) {
    files[i] = context.contents.add([&](const Sink& sink) {
      packages::deb::repack(rounds.subtree(unpacked[i]), context.contents, gzip_control, sink);
    });
  });
  for (std::size_t i = 0; i < files.size(); ++i) result.put(unpacked[i], tree::Entry::file(files[i]));
  return result;
}

}  // namespace rootsmith::builtins
