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

std::string rounds_of(const std::vector<packages::Unpacked>& all, const Strings& first,
                      const tree::Contents& contents) {
  auto stages = debian_stages(all, contents);
  std::string rounds;
  const auto add_round = [&](const std::vector<std::size_t>& round, const char* option) {
    if (!round.empty()) rounds += fmt::format("{} {}.deb\n", option, fmt::join(round, ".deb "));
  };
  for (const auto& name : first) {
    const auto found =
        std::ranges::find_if(stages.essential, [&](auto index) { return all[index].package.name == name; });
    if (found == stages.essential.end()) continue;
    add_round({*found}, "--force-depends");
    stages.essential.erase(found);
  }
  add_round(stages.essential, "--force-depends");
  add_round(stages.early, "--force-depends");
  add_round(stages.rest, "--no-force-depends");
  return rounds;
}

}  // namespace

tree::Tree debian_archives(Context& context) {
  const auto all = take_packages(context);
  std::vector<tree::Blob> files(all.size());
  parallel_for(all.size(), context.threads, [&](std::size_t i) {
    files[i] = context.contents.add([&](const Sink& sink) {
      packages::deb::repack(all[i].tree, context.contents, context.downloads.at(i),
                            context.parameters.value("gzip_control", false), sink);
    });
  });
  auto result = context.only_file("stages", rounds_of(all, context.words("first"), context.contents));
  for (std::size_t i = 0; i < files.size(); ++i)
    result.put(fmt::format("{}.deb", i), tree::Entry::file(files[i]));
  return result;
}

}  // namespace rootsmith::builtins
