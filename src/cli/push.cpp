#include "build/push.hpp"

#include <fmt/format.h>

#include "cli/build_arguments.hpp"

namespace rootsmith::cli {

void define_push(Command& command) {
  struct Arguments : BuildArguments {
    Strings words;
  };
  auto& arguments = command.arguments<Arguments>();
  command.specs(arguments.words, "SPECS_AND_REFERENCE", "A spec for each platform, then HOST/NAME[:TAG]");
  arguments.define_locked(command);
  arguments.define_running(command);
  arguments.define_cache_to(command);
  command.run = [&arguments](const Globals& globals) {
    const auto reference = oci::Reference::parse(take_last(arguments.words, "push SPEC... REFERENCE"),
                                                 arguments.options.shared.plain_http);
    auto open = arguments.open(globals);
    const auto jobs = build::prepare_jobs(arguments.words, arguments.policy(), open.store, open.downloads);
    const auto pushed = build::push(jobs, reference, arguments.options, open.store, open.downloads);
    const auto name = reference.repository() + ":" + reference.version();
    progress::note(
        fmt::format("pushed {}: sent {} blobs, {}", name, pushed.blobs_sent, human_size(pushed.bytes_sent)));
    const Json result{{"version", 1},
                      {"reference", name},
                      {"digest", pushed.digest},
                      {"blobs_sent", pushed.blobs_sent},
                      {"bytes_sent", pushed.bytes_sent}};
    fmt::print("{}", arguments.json ? pretty(result) : pushed.digest + "\n");
    return 0;
  };
}

}  // namespace rootsmith::cli
