#include <fmt/format.h>

#include "cli/open_store.hpp"
#include "explain/compare.hpp"

namespace rootsmith::cli {

void define_diff(Command& command) {
  struct Arguments {
    std::string before;
    std::string after;
    bool json = false;
  };
  auto& arguments = command.arguments<Arguments>();
  command.required("A", arguments.before, "A tarball, image, folder, manifest, lock or other file");
  command.required("B", arguments.after, "Another of the same kind");
  command.flag("--json", arguments.json, "Print JSON");
  command.run = [&arguments](const Globals& globals) {
    const store::Store store(store_location(globals));
    const auto findings = explain::compare(arguments.before, arguments.after, store.scratch());
    const Json report{
        {"version", 1}, {"identical", findings.empty()}, {"findings", explain::findings_json(findings)}};
    fmt::print("{}", arguments.json     ? pretty(report)
                     : findings.empty() ? "identical\n"
                                        : explain::findings_text(findings));
    return findings.empty() ? 0 : 1;
  };
}

}  // namespace rootsmith::cli
