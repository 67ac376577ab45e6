#include "build/push.hpp"

#include <fmt/format.h>

#include "cli/build_arguments.hpp"

namespace rootsmith::cli {

void define_push(Command& command) {
  struct Arguments : BuildArguments {
    Strings words;
    Strings tags;
  };
  auto& arguments = command.arguments<Arguments>();
  command.specs_and_place(arguments.words, "SPECS_AND_REFERENCE",
                          "A spec or a built NAME-image.tar for each platform, then HOST/NAME[:TAG]");
  command.option("--tag", arguments.tags, "One more tag; repeatable");
  arguments.define_locked(command);
  arguments.define_running(command);
  arguments.define_cache_to(command);
  command.run = [&arguments](const Globals& globals) {
    const auto reference = oci::Reference::parse(take_last(arguments.words, "push SPEC... REFERENCE"),
                                                 arguments.options.shared.plain_http);
    build::PushRequest request{.reference = reference};
    if (!reference.tag.empty() || arguments.tags.empty()) request.tags = {reference.version()};
    for (const auto& tag : arguments.tags)
      request.tags.push_back(oci::Reference::parse(reference.repository() + ":" + tag).version());
    Strings specs;
    for (const auto& word : arguments.words)
      word.ends_with(".tar") ? request.archives.push_back(word) : specs.push_back(word);
    auto open = arguments.open(globals);
    request.jobs = build::prepare_jobs(specs, arguments.policy(), open.store, open.downloads);
    const auto pushed = build::push(request, arguments.options, open.store, open.downloads);
    const auto name = reference.repository() + ":" + request.tags[0];
    progress::note(
        fmt::format("pushed {}: sent {} blobs, {}", name, pushed.blobs_sent, human_size(pushed.bytes_sent)));
    const Json result{{"version", 1},
                      {"reference", name},
                      {"tags", request.tags},
                      {"digest", pushed.digest},
                      {"blobs_sent", pushed.blobs_sent},
                      {"bytes_sent", pushed.bytes_sent}};
    fmt::print("{}", arguments.json ? pretty(result) : pushed.digest + "\n");
    return 0;
  };
}

}  // namespace rootsmith::cli
