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
  command.spec(arguments.spec);
  command.flag("--json", arguments.json, "Print JSON");
  command.run = [&arguments](const Globals&) {
    Strings documents;
    for (const auto& spec : spec::load_all(arguments.spec))
      documents.push_back(arguments.json ? pretty(spec.document) : spec::to_yaml(spec.document));
    fmt::print("{}", join(documents, arguments.json ? "" : "---\n"));
    return 0;
  };
}

}  // namespace rootsmith::cli
