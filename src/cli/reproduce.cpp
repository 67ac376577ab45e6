#include "build/reproduce.hpp"

#include <fmt/format.h>

#include <array>

#include "cli/build_arguments.hpp"

namespace rootsmith::cli {
namespace {

// Returns whether all are identical.
bool print_verdicts(const std::vector<build::Verdict>& verdicts, bool json) {
  using Result = build::Verdict::Result;
  constexpr std::array result_names{"identical", "compression", "different"};
  auto outputs = Json::array();
  std::string text;
  bool identical = true;
  for (const auto& [file, result, sha256, findings] : verdicts) {
    identical &= result != Result::different;
    outputs.push_back({{"file", file},
                       {"result", result_names.at(static_cast<std::size_t>(result))},
                       {"sha256", sha256},
                       {"findings", explain::findings_json(findings)}});
    text += fmt::format("{}  {}{}\n{}", result == Result::different ? "different" : "identical", file,
                        result == Result::compression_only ? " (only the compression differs)" : "",
                        explain::findings_text(findings, "  "));
  }
  fmt::print("{}", json ? pretty({{"version", 1}, {"identical", identical}, {"outputs", outputs}}) : text);
  return identical;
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
  arguments.define_offline(command);
  arguments.define_running(command);
  command.run = [&arguments](const Globals& globals) {
    auto& options = arguments.options;
    options.folder = arguments.folder;
    options.run.afresh = !arguments.use_cache && options.shared.from.empty();
    auto open = arguments.open(globals);
    return print_verdicts(
               build::reproduce(arguments.manifest, arguments.checkout, options, open.store, open.downloads),
               arguments.json)
               ? 0
               : 1;
  };
}

}  // namespace rootsmith::cli
