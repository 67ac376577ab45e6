#include "release/run.hpp"

#include "cli/open_store.hpp"

namespace rootsmith::cli {
namespace {

// NAME=VALUE, or NAME alone for the caller's value.
Environment parse_variables(const Strings& words) {
  Environment variables;
  for (const auto& word : words) {
    const auto equals = word.find('=');
    if (equals == 0 || word.empty()) throw UsageError("--env " + word + ": expected NAME=VALUE");
    variables[word.substr(0, equals)] =
        equals == word.npos ? environment(word).value_or("") : word.substr(equals + 1);
  }
  return variables;
}

sandbox::Mount parse_mount(std::string word) {
  const bool read_only = word.ends_with(":ro");
  if (read_only) word.resize(word.size() - 3);
  const auto colon = word.rfind(":/");
  if (colon == word.npos || colon + 2 == word.size()) {
    throw UsageError("--mount " + word +
                     ": expected HOST_PATH:/PATH_IN_IMAGE, with :ro after it for read-only");
  }
  const fs::path source = word.substr(0, colon);
  if (!fs::exists(source)) throw UsageError("--mount " + word + ": there is no " + source.string());
  return {fs::absolute(source), word.substr(colon + 1), !read_only};
}

}  // namespace

void define_run(Command& command) {
  struct Arguments {
    std::string spec;
    Strings variables;
    Strings mounts;
    release::RunRequest request;
  };
  auto& arguments = command.arguments<Arguments>();
  command.required("SPEC", arguments.spec, "A path, or the name of a shipped spec");
  command.trailing(arguments.request.command, "After --, the command; a shell if there is none");
  command.option("-e,--env", arguments.variables, "NAME=VALUE, or NAME for your own value; repeatable");
  command.option("--mount", arguments.mounts, "HOST_PATH:/PATH_IN_IMAGE[:ro]; repeatable");
  command.flag("--network", arguments.request.network, "Share the host's network");
  command.flag("--writable", arguments.request.writable,
               "Run in a copy of the image that can be changed, and is thrown away");
  command.run = [&arguments](const Globals& globals) {
    arguments.request.environment = parse_variables(arguments.variables);
    for (const auto& mount : arguments.mounts) arguments.request.mounts.push_back(parse_mount(mount));
    OpenStore open(globals);
    const auto jobs = release::prepare_jobs({arguments.spec}, packages::LockPolicy::update_if_needed,
                                            open.store, open.downloads);
    return release::run_in_image(jobs[0], arguments.request, open.store, open.downloads);
  };
}

}  // namespace rootsmith::cli
