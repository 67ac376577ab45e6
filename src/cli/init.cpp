#include <fmt/format.h>

#include "base/progress.hpp"
#include "cli/command.hpp"
#include "spec/starter.hpp"

namespace rootsmith::cli {

void define_init(Command& command) {
  auto& starter = command.arguments<spec::Starter>();
  command.required("NAME", starter.name, "Names the spec, and its file NAME.yaml");
  command.option("--target", starter.target,
                 "A target's name, such as rhel7/aarch64, or several with commas");
  command.option("--compiler", starter.compiler,
                 std::string("With --target: ") + recipe::spellings::compiler_choices);
  command.option("--libraries", starter.libraries, "Libraries of the catalogue to build, as zlib,curl");
  command.flag("--release", starter.release,
               "Also release the project in this folder, or start one if there is none");
  command.run = [&starter](const Globals&) {
    const auto file = spec::write_starter(starter).string();
    fmt::print("{}\n", file);
    progress::note("Edit it, then run: rootsmith build " + file + (starter.release ? " --only release" : ""));
    return 0;
  };
}

}  // namespace rootsmith::cli
