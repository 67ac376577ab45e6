#include <fmt/format.h>

#include "cli/command.hpp"
#include "spec/print.hpp"
#include "spec/spec.hpp"

namespace rootsmith::cli {
namespace {

struct ShowArguments {
  std::string spec;
  bool json = false;
};

}  // namespace

void define_show(Command& command) {
  auto& arguments = command.arguments<ShowArguments>();
  command.required("SPEC", arguments.spec, "A file, or the name of a shipped spec");
  command.flag("--json", arguments.json, "Print JSON");
  command.run = [&arguments](const Globals&) {
    const auto document = spec::load(arguments.spec).document;
    fmt::print("{}", arguments.json ? pretty(document) : spec::to_yaml(document));
    return 0;
  };
}

}  // namespace rootsmith::cli
