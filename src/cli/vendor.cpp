#include "build/vendor.hpp"

#include <fmt/format.h>

#include "cli/build_arguments.hpp"

namespace rootsmith::cli {

void define_vendor(Command& command) {
  struct Arguments : BuildArguments {
    Strings words;
  };
  auto& arguments = command.arguments<Arguments>();
  command.specs_and_place(arguments.words, "SPECS_AND_DIR", "Specs or manifests, then the folder to write");
  arguments.define_locked(command);
  arguments.define_offline(command);
  command.flag("--json", arguments.json, "Print JSON");
  command.run = [&arguments](const Globals& globals) {
    const auto folder = take_last(arguments.words, "vendor SPEC... DIR");
    at_place("cannot vendor into " + folder, [&] { fs::create_directories(folder); });
    auto open = arguments.open(globals);
    const auto [files, bytes] =
        build::vendor(arguments.words, folder, arguments.policy(), open.store, open.downloads);
    fmt::print("{}", arguments.json
                         ? pretty({{"version", 1}, {"folder", folder}, {"files", files}, {"bytes", bytes}})
                         : fmt::format("{}: {} files, {}\n", folder, files, human_size(bytes)));
    return 0;
  };
}

}  // namespace rootsmith::cli
