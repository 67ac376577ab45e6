#include <fmt/format.h>

#include "base/progress.hpp"
#include "cli/command.hpp"
#include "spec/spec.hpp"

namespace rootsmith::cli {
namespace {

struct CheckArguments {
  Strings specs;
  bool json = false;
};

}  // namespace

void define_check(Command& command) {
  auto& arguments = command.arguments<CheckArguments>();
  command.specs(arguments.specs);
  command.flag("--json", arguments.json, "Print JSON");
  command.run = [&arguments](const Globals&) {
    int status = 0;
    auto results = Json::array();
    for (const auto& given : arguments.specs) {
      try {
        for (const auto& spec : spec::load_all(given)) {
          results.push_back({{"spec", spec.address}, {"valid", true}, {"name", spec.name}});
          const auto* limit = spec.name.empty() ? " as a shared part; to be built it needs a 'name'" : "";
          if (!arguments.json) fmt::print("{}: ok{}\n", spec.address, limit);
        }
      } catch (const UsageError& error) {
        results.push_back({{"spec", given}, {"valid", false}, {"error", describe(error)}});
        progress::note(describe(error));
        status = 2;
      }
    }
    if (arguments.json) fmt::print("{}", pretty({{"version", 1}, {"specs", results}}));
    return status;
  };
}

}  // namespace rootsmith::cli
