#include <fmt/format.h>

#include <cmath>

#include "base/error.hpp"
#include "base/parallel.hpp"
#include "base/pattern.hpp"
#include "cli/open_store.hpp"
#include "store/upkeep.hpp"

namespace rootsmith::cli {
namespace {

void print_usage(const fs::path& root, bool json) {
  const auto usage = store::measure(root);
  const Json document{{"version", 1},
                      {"path", root},
                      {"results", usage.results},
                      {"blobs", {{"count", usage.blobs}, {"bytes", usage.blob_bytes}}},
                      {"downloads", {{"count", usage.downloads}, {"bytes", usage.download_bytes}}}};
  const auto table = format_table(
      {{"store", root},
       {"step results", std::to_string(usage.results)},
       {"files", fmt::format("{} ({})", usage.blobs, human_size(usage.blob_bytes))},
       {"downloads", fmt::format("{} ({})", usage.downloads, human_size(usage.download_bytes))}});
  fmt::print("{}", json ? pretty(document) : table);
}

std::uint64_t parse_size(const std::string& text) {
  const auto parts = Pattern("^([0-9]{1,15}(\\.[0-9]+)?) ?([kmgt]?)(i?)b?$").groups(lower_case(text));
  if (parts.empty()) throw UsageError("--max-size " + text + ": this is not a size", "For example: 20G");
  const auto power = parts[3].empty() ? 0 : std::string_view(" kmgt").find(parts[3]);
  return static_cast<std::uint64_t>(
      std::min(std::stod(parts[1]) * std::pow(parts[4].empty() ? 1000 : 1024, power), 1e18));
}

int verify_store(const fs::path& root, bool json) {
  const auto dropped = store::verify_all(root, processor_count());
  std::string text =
      dropped.empty() ? "the store is intact\n" : "damaged and dropped; the next build makes them again:\n";
  for (const auto& path : dropped) text += "  " + path + "\n";
  fmt::print("{}", json ? pretty({{"version", 1}, {"dropped", dropped}}) : text);
  return dropped.empty() ? 0 : 1;
}

}  // namespace

void define_cache(Command& command) {
  struct Arguments {
    std::string action;
    unsigned days = 30;
    std::string size;
    bool all = false;
    bool json = false;
  };
  auto& arguments = command.arguments<Arguments>();
  command.required("ACTION", arguments.action, "info, verify or gc");
  command.option("--unused-days", arguments.days, "gc: drop what was not used for this long (30)");
  command.option("--max-size", arguments.size,
                 "gc: also drop what was used longest ago, down to a size such as 20G");
  command.flag("--all", arguments.all, "gc: drop everything");
  command.flag("--json", arguments.json, "Print JSON");
  command.run = [&arguments](const Globals& globals) {
    const auto root = fs::absolute(store_location(globals));
    if (arguments.action == "verify") return verify_store(root, arguments.json);
    if (arguments.action == "gc") {
      store::collect_garbage(root, std::chrono::hours(arguments.all ? 0 : 24 * arguments.days),
                             arguments.size.empty() ? UINT64_MAX : parse_size(arguments.size));
    } else if (arguments.action != "info") {
      throw UsageError("cache " + arguments.action + ": there is no such action", "Use info, verify or gc.");
    }
    print_usage(root, arguments.json);
    return 0;
  };
}

}  // namespace rootsmith::cli
