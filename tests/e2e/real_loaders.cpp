#include "real_loaders.hpp"

#include <fmt/format.h>

namespace rootsmith::test {

std::map<std::string, std::string> RealLoader::start_each() const {
  const auto lines = workspace->sh(R"x(mkdir -p $1/{proc,sets}; cp /bin/busybox $1; ulimit -c 0
    bwrap --ro-bind $1 / --ro-bind sets /sets --unshare-pid --proc /proc --setenv LD_BIND_NOW 1 /busybox sh -c \
      'cd /sets; for set in *; do
         said=$(ulimit -t 1; /sets/$set/bin/app 2>&1) && echo $set 0 || echo $set $? $said
       done' 2>/dev/null)x",
                                   {root});
  std::map<std::string, std::string> outcomes;
  for (const auto& line : split(lines, '\n'))
    outcomes[line.substr(0, line.find(' '))] = line.substr(line.find(' ') + 1);
  return outcomes;
}

std::map<std::string, std::string> RealLoader::audit_each(const std::string& system) const {
  std::map<std::string, std::string> findings;
  const auto report = Json::parse(workspace->call({"audit", "--json", "--system", system, "sets"}).out);
  for (const auto& file : report["files"]) {
    const auto parts = split(file["path"].get<std::string>(), '/');
    if (!parts.back().starts_with("app") && parts.back() != "plug-in.so") continue;
    auto& text = findings[parts[1]];
    for (const auto& finding : file["findings"]) {
      if (finding["rule"] != "cpu") text += finding["message"].get<std::string>() + "\n";
    }
  }
  return findings;
}

std::vector<RealLoader> glibc_loaders(const Workspace& workspace) {
  std::vector<RealLoader> loaders;
  for (const std::string version : {"2.17", "2.36"}) {
    const auto root = "./glibc-" + version;
    workspace.must({"build", "x86_64-linux-gnu." + version, "--only", "sysroot"});
    const auto folder = workspace.sh(R"(mkdir $2; tar xf out/*$1-sysroot.tar.zst -C $2
      find $2 -name libc.so.6 -printf %h -quit)",
                                     {version, root});
    loaders.push_back({&workspace, root, version, "/lib64/ld-linux-x86-64.so.2", folder + "/libc.so.6"});
  }
  return loaders;
}

std::vector<RealLoader> musl_loaders(const Workspace& workspace) {
  std::vector<RealLoader> loaders;
  for (const auto& [release, version] : {std::pair(11, "1.2.2"), {12, "1.2.3"}, {13, "1.2.5"}}) {
    const auto root = fmt::format("./musl-{}", version);
    unpack_debian(workspace, release, "musl", root);
    const auto folder = workspace.sh("find $1 -name libc.so -printf %h", {root});
    loaders.push_back({&workspace, root, version, "/lib/ld-musl-x86_64.so.1", "-L" + folder + " -lc"});
  }
  return loaders;
}

std::vector<RealLoader> all_loaders(const Workspace& workspace) {
  auto loaders = glibc_loaders(workspace);
  for (auto& loader : musl_loaders(workspace)) loaders.push_back(std::move(loader));
  return loaders;
}

void unpack_debian(const Workspace& workspace, int release, const std::string& packages,
                   const std::string& folder) {
  const std::map<int, std::string> suites{{11, "bullseye"}, {12, "bookworm"}, {13, "trixie"}};
  const auto name = fmt::format("packages-{}", release);
  workspace.write_spec(name, fmt::format(R"(rootfs:
  repositories: [{{type: deb, mirror: debian, suite: {}, keyring: common/keys/debian-{}.gpg}}]
  arch: amd64
  configure: false
  packages: [{}])",
                                         suites.at(release), release, packages));
  // Debian 13's packages assume that /lib is a link to usr/lib.
  workspace.sh(R"(rootsmith build $1.yaml --only rootfs; mkdir $2; tar xf out/$1-rootfs.tar.zst -C $2
    [[ -e $2/lib ]] || ln -s usr/lib $2/lib)",
               {name, folder});
}

}  // namespace rootsmith::test
