#include "execution_server.hpp"

#include <fcntl.h>

#include <catch2/catch.hpp>

#include "base/interrupt.hpp"
#include "support/relay.hpp"
#include "workspace.hpp"

namespace rootsmith::test {
namespace {

struct ServerKind {
  const char* suite;
  // This script starts the server. $1 is the server's root folder, $2 is its port, and the rest are options.
  const char* start;
  Strings flags;
};

const std::map<std::string, ServerKind> server_kinds{
    {"justbuild",
     {"trixie",
      R"(libraries=$1/usr/lib/x86_64-linux-gnu
        exec "$libraries/ld-linux-x86-64.so.2" --library-path "$libraries" "$1/usr/bin/justbuild" execute --compatible \
          -p "$2" --local-build-root storage "${@:3}")",
      {"--remote-instance", "main"}}},
    // BuildBox runs as an ordinary user, because for root its bubblewrap would mask parts of /proc.
    // buildbox-fuse is left out, so it needs no right to mount.
    {"buildbox",
     {"forky",
      R"(user=(); ((EUID > 0)) || user=(setpriv --reuid 65534 --regid 65534 --clear-groups --pdeathsig keep)
        mkdir -pm 777 storage; chmod 755 .
        exec "${user[@]}" bwrap --unshare-user --die-with-parent --ro-bind "$1/usr" /usr --symlink usr/lib /lib \
          --symlink usr/lib64 /lib64 --dev /dev --bind /proc /proc --tmpfs /tmp --bind storage /storage \
          buildbox-casd --bind="127.0.0.1:$2" --buildbox-run=/usr/bin/buildbox-run-bubblewrap --jobs=2 /storage)",
      {"--remote-property", "unixUID=1000"}}}};

fs::path root_of_server(const std::string& kind) {
  static const Workspace shared;
  if (fs::exists(shared.folder / kind)) return shared.folder / kind;
  shared.write_spec(kind, "rootfs: {configure: false, packages: [" + kind +
                              "], exclude: [usr/bin/buildbox-fuse]," +
                              " repositories: [{type: deb, mirror: debian, archived: true, suite: " +
                              server_kinds.at(kind).suite + ", keyring: common/keys/debian-13.gpg}]}");
  shared.sh(
      "rootsmith build $1.yaml --only rootfs >&2; chmod 755 .; mkdir $1; tar xf out/$1-rootfs.tar.zst -C $1",
      {kind});
  return shared.folder / kind;
}

}  // namespace

ExecutionServer::ExecutionServer(std::string kind, Strings options)
    : kind_(std::move(kind)), options_(std::move(options)) {
  root_of_server(kind_);
  port_ = listen_on_loopback().second;
  start();
}

void ExecutionServer::start() {
  const auto log = Descriptor::open(folder_ / "log", O_WRONLY | O_CREAT | O_APPEND);
  Process process{.arguments = {"bash", "-ec", server_kinds.at(kind_).start, "start", root_of_server(kind_),
                                std::to_string(port_)},
                  .folder = folder_.path(),
                  .descriptors = {{1, log.get()}, {2, log.get()}}};
  append(process.arguments, options_);
  process_.emplace(process);
  for (int waits = 0; connect_on_loopback(port_).get() < 0; ++waits) {
    if (waits == 3000) FAIL(read_file(folder_ / "log"));
    pause_for(std::chrono::milliseconds(20));
  }
}

Strings ExecutionServer::flags(int relay_port) const {
  Strings words{"--remote-executor",
                "grpc://127.0.0.1:" + std::to_string(relay_port != 0 ? relay_port : port_)};
  append(words, server_kinds.at(kind_).flags);
  return words;
}

}  // namespace rootsmith::test
