#include "build/reproduce.hpp"

#include <fmt/format.h>

#include <array>

#include "cli/build_arguments.hpp"

namespace rootsmith::cli {
namespace {

void note_steps(const char* what, const Strings& names) {
  progress::note(what + (names.empty() ? std::string("no command") : join(names, ", ")));
}

// Returns true if no output differs.
bool print_verdicts(const build::Reproduction& done, bool json) {
  using Result = build::Verdict::Result;
  constexpr std::array result_names{"identical", "compression", "different", "cached"};
  constexpr std::array words{"identical", "identical", "different", "cached   "};
  constexpr std::array remarks{"", " (only the compression differs)", "",
                               " (it matches, and was not rebuilt)"};
  auto outputs = Json::array();
  std::string text;
  for (const auto& [file, result, sha256, findings] : done.verdicts) {
    const auto which = static_cast<std::size_t>(result);
    outputs.push_back({{"file", file},
                       {"result", result_names.at(which)},
                       {"sha256", sha256},
                       {"findings", explain::findings_json(findings)}});
    text += fmt::format("{}  {}{}\n{}", words.at(which), file, remarks.at(which),
                        explain::findings_text(findings, "  "));
  }
  const auto has = [&](Result result) {
    return std::ranges::count(done.verdicts, result, &build::Verdict::result) > 0;
  };
  note_steps("ran: ", done.ran);
  if (!done.cached.empty()) note_steps("from the store: ", done.cached);
  const Json whole{{"version", 1},
                   {"identical", !has(Result::different) && !has(Result::cached)},
                   {"outputs", outputs},
                   {"ran", done.ran},
                   {"cached", done.cached}};
  fmt::print("{}", json ? pretty(whole) : text);
  return !has(Result::different);
}

}  // namespace

void define_reproduce(Command& command) {
  struct Arguments : BuildArguments {
    std::string manifest;
    std::string folder;
    std::string checkout;
    bool use_cache = false;
  };
  auto& arguments = command.arguments<Arguments>();
  command.required("MANIFEST", arguments.manifest, "A NAME.manifest.json");
  command.option("-o,--output", arguments.folder, "Also write the rebuilt outputs to this folder");
  command.option("--source", arguments.checkout,
                 "Build the release from this checkout, and not from the recorded source");
  command.flag("--use-cache", arguments.use_cache,
               "Take step results from the store; --cache-from implies it");
  command.option("--only", arguments.only,
                 "Rebuild just these kinds of output, with their tools from the store");
  arguments.define_offline(command);
  arguments.define_running(command);
  command.run = [&arguments](const Globals& globals) {
    auto& options = arguments.options;
    options.folder = arguments.folder;
    options.only = arguments.kinds();
    options.run.afresh = !arguments.use_cache && options.only.empty() && options.shared.from.empty();
    auto open = arguments.open(globals);
    return print_verdicts(
               build::reproduce(arguments.manifest, arguments.checkout, options, open.store, open.downloads),
               arguments.json)
               ? 0
               : 1;
  };
}

}  // namespace rootsmith::cli
