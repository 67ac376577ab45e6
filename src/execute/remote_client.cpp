#include "execute/remote_client.hpp"

#include <fmt/format.h>
#include <unistd.h>

#include "base/error.hpp"
#include "base/interrupt.hpp"
#include "base/process.hpp"
#include "execute/executor.hpp"

namespace rootsmith::execute {
namespace {

fs::path client_program() {
  if (auto beside = installation() / "bin/rootsmith-remote"; fs::exists(beside)) return beside;
  if (const auto found = find_program("rootsmith-remote")) return *found;
  throw Error("--remote-executor needs the program rootsmith-remote, which the portable tarball lacks",
              "Install rootsmith from its .deb or its source, or put that program on PATH.");
}

}  // namespace

Json RemoteClient::call(Json request, int log, const std::function<void()>& tick) const {
  request.update({{"version", ROOTSMITH_VERSION}, {"server", server_}, {"store", store_.root()}});
  // The request goes through standard input, as any user could read its headers among the arguments.
  const auto in = Descriptor::in_memory(), out = Descriptor::in_memory();
  write_all(in.get(), request.dump(), "a request");
  ::lseek(in.get(), 0, SEEK_SET);
  Child child({.arguments = {client_program()},
               .environment = {{"GRPC_VERBOSITY", environment("GRPC_VERBOSITY").value_or("NONE")}},
               .descriptors = {{0, in.get()}, {1, out.get()}, {2, log}}});
  try {
    if (const int status = child.wait(tick); status != 0)
      throw Error("rootsmith-remote ended with status " + std::to_string(status));
  } catch (const Interrupted&) {
    // On this signal the client tells the server to cancel the step.
    child.stop(std::chrono::seconds(5));
    throw;
  }
  auto answer = Json::parse(out.read_whole());
  if (answer.contains("lost")) throw store::DamagedStore(Digest::from_hex(answer["lost"].get<std::string>()));
  if (answer.contains("error"))
    throw Error(server_.address + ": " + answer["error"].get<std::string>(), answer["remedy"]);
  return answer;
}

RemoteClient::Answer RemoteClient::run(const Request& request) const {
  const auto answer = call({{"tree", request.contents.add_text(request.folder.serialize()).digest.hex()},
                            {"transient", request.contents.folder()},
                            {"arguments", request.arguments},
                            {"uses_cache", request.uses_cache},
                            {"timeout", request.timeout}},
                           request.log, request.tick);
  const unsigned timeout = answer.at("timeout");
  if (answer.contains("out_of_time")) {
    throw CommandFailed(
        fmt::format("ran out of time on {}, with {}: {}", server_.address,
                    timeout > 0 ? fmt::format("a limit of {} s", timeout) : "the service's own limit",
                    answer["out_of_time"].get<std::string>()),
        "Give it longer with --remote-timeout SECONDS, if the service allows that, or choose faster workers "
        "with --remote-property.");
  }
  if (answer.contains("out_of_room")) {
    throw CommandFailed(fmt::format("ran out of a resource on {}: {}", server_.address,
                                    answer["out_of_room"].get<std::string>()),
                        "Choose larger workers with --remote-property, or check your quota.");
  }
  return {answer.at("status"), answer.at("cached"), timeout,
          answer.contains("tree") ? store_.read_tree(Digest::from_hex(answer["tree"].get<std::string>()))
                                  : tree::Tree()};
}

void RemoteClient::fetch(const Digest& tree) const {
  call({{"tree", tree.hex()}, {"transient", TempDir(store_.scratch()).path()}}, STDERR_FILENO, {});
}

}  // namespace rootsmith::execute
