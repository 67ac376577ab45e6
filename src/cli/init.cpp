#include <fmt/format.h>

#include "base/progress.hpp"
#include "cli/command.hpp"
#include "spec/starter.hpp"

namespace rootsmith::cli {

void define_init(Command& command) {
  auto& name = command.arguments<std::string>();
  command.required("NAME", name, "Names the spec, and its file NAME.yaml");
  command.run = [&name](const Globals&) {
    const auto file = spec::write_starter(name).string();
    fmt::print("{}\n", file);
    progress::note("Edit it, then run: rootsmith build " + file);
    return 0;
  };
}

}  // namespace rootsmith::cli
