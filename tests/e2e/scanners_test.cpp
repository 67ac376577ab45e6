#include "base/digest.hpp"
#include "pipeline.hpp"
#include "workspace.hpp"

// What scanners and people expect of an image.
namespace rootsmith::test {
namespace {

using Catch::Contains;

struct Scanned : Pipeline {
  // Builds "deb", "rpm" and "conda", which are only unpacked. Returns what the build says.
  std::string build_each_format() const {
    publish({{"liba",
              {"Source: a (1.0-1)", "Multi-Arch: same"},
              {{"usr/lib/os-release", "ID=debian\nVERSION_ID=\"12\"\n"},
               {"usr/share/base-passwd/passwd.master", "root:*:0:0::/:\n"},
               {"usr/share/ca-certificates/m/1.crt", "one"},
               {"usr/share/ca-certificates/m/2.crt", "two\n"}},
              "1.0-1+b1",
              "amd64"},
             {.name = "b", .files = {{"usr/b", "b"}}}});
    make_rpm({"c",
              {"Epoch: 2", "Provides: /bin/sh"},
              {{"etc/os-release", "ID='centos'\nVERSION_ID='7'\n"}},
              "3",
              "x86_64"},
             mirror / "rpm");
    make_rpm({.name = "d",
              .files = {{"usr/d", "d"}},
              .architecture = "x86_64",
              .end = "%caps(cap_net_raw=ep) /usr/d\n%post\ntrue\n"},
             mirror / "rpm");
    publish_rpms(mirror / "rpm", nullptr);
    const auto conda = add_to_channel({.name = "e", .files = {{"lib/e", "e"}}}, mirror / "conda");
    write_spec("deb", busybox_rootfs("liba, b"));
    write_spec(
        "rpm",
        "rootfs: {packages: [c, d], repositories: [{type: rpm, mirror: test, path: rpm, trusted: true}]}");
    write_spec("conda", "rootfs: {package_files: [{url: 'file://" + conda.string() +
                            "', sha256: " + sha256_file(conda).hex() + "}]}");
    return sh(
        "rootsmith build {deb,rpm,conda}.yaml 2>&1; for it in deb rpm conda; do mkdir $it; tar xf "
        "out/$it-rootfs.tar.zst -C $it; done");
  }

  std::string attributes_in(const std::string& name) const {
    return sh(
        "tar --xattrs --xattrs-include='*' -tvvf out/$1-rootfs.tar.zst | awk '$1 == \"x:\" { print path, $3, "
        "$2; next } { path = $6 }' | sort",
        {name});
  }
};

TEST_CASE_METHOD(Scanned, "unpacked packages are in a database, and in the SBOM with their sources") {
  const auto warns =
      Contains("rpm: these packages were only unpacked, so what their scripts make may be missing: d\n");
  CHECK_THAT(build_each_format(), warns);
  // The warning also appears when the build has nothing to do.
  CHECK_THAT(sh("rootsmith build {deb,rpm,conda}.yaml 2>&1"), warns);
  CHECK(sh(R"x(dpkg-query --admindir deb/var/lib/dpkg -Wf '${binary:Package} ${Version} ${db:Status-Status}\n'
    dpkg-query --admindir deb/var/lib/dpkg -S /usr/b; cat deb/etc/{passwd,ssl/certs/ca-certificates.crt}
    grep -aoE '[cd]-[0-9]-1.src.rpm' rpm/usr/lib/sysimage/rpm/Packages.db
    jq -c .files conda/conda-meta/e-1-0.json)x") ==
        "b 1 unpacked\nliba:amd64 1.0-1+b1 unpacked\nb: "
        "/usr/b\nroot:*:0:0::/:\none\ntwo\nc-3-1.src.rpm\nd-1-1.src.rpm\n[\"lib/e\"]\n");
  CHECK(attributes_in("rpm") == "usr/d security.capability 20\n");
  CHECK(
      sh(R"x(jq -r '.packages[] | select(.name == "liba" or .name == "c") | .sourceInfo, .externalRefs[0].referenceLocator' out/{deb,rpm}.spdx.json)x") ==
      "built package from: a "
      "1.0-1\npkg:deb/test/liba@1.0-1%2Bb1?arch=amd64&distro=debian-12&upstream=a%401.0-1\n"
      "built package from: c "
      "2:3-1\npkg:rpm/test/c@3-1?arch=x86_64&epoch=2&distro=centos-7&upstream=c-3-1.src.rpm\n");
}

TEST_CASE_METHOD(Scanned, "syft and trivy read an image's packages and its SBOM", "[.full]") {
  build_each_format();
  CHECK(sh(with_clients("syft=1.44 trivy=0.70") + R"x(export SYFT_CHECK_FOR_APP_UPDATE=false
    scan() { trivy -q --cache-dir trivy "$@" --skip-version-check --disable-telemetry --scanners license --list-all-pkgs -f json; }
    for it in deb rpm conda; do
      syft scan oci-archive:out/$it-image.tar --override-default-catalogers dpkg-db-cataloger,rpm-db-cataloger,conda-meta-cataloger -o json | jq -c '[.artifacts[].name]'
      [[ $it == conda ]] || scan sbom out/$it.spdx.json | jq -c .Metadata.OS
      [[ $it == conda ]] || trivy -q --cache-dir trivy image --input out/$it-image.tar --skip-version-check --disable-telemetry -f spdx-json |
        jq -c '[.packages[] | select(.primaryPackagePurpose == "LIBRARY").name] | sort'
    done)x") == R"(["b","liba"]
{"Family":"debian","Name":"12"}
["b","liba"]
["c","d"]
{"Family":"centos","Name":"7"}
["c","d"]
["e"]
)");
  proves("SBOM readers", "syft 1.44");
  proves("SBOM readers", "trivy 0.70");
}

TEST_CASE_METHOD(Scanned, "capabilities and attributes survive commands, a shared cache and a base image") {
  const MemoryRegistry registry;
  const auto files = [](const std::string& more) {
    return replace_all(busybox_rootfs(), "busybox}]", "busybox}, " + more + "]");
  };
  write_spec(
      "it", files("{path: a, text: a, capabilities: 'cap_net_raw,cap_bpf=ep cap_chown+i', attributes: "
                  "{user.from: here}}, "
                  "{path: b, text: b, capabilities: cap_kill=p}, {path: bin/sh, attributes: {user.own: 1}}") +
                "  commands: [mv /a /moved; rm /b; echo b >/b]");
  const std::string expected = "bin/busybox user.own 1\nmoved security.capability 20\nmoved user.from 4\n";
  succeed({"build", "it.yaml", "--cache-to", registry.reference()});
  CHECK(attributes_in("it") == expected);
  // These are the bytes that setcap writes.
  CHECK(
      sh("zstdcat out/it-rootfs.tar.zst | perl -0777ne 'print unpack q(H*), $1 if /capability=(.{20})/s'") ==
      "0100000200200000010000008000000000000000");
  CHECK_THAT(
      run({"push", "it.yaml", registry.reference(), "--cache", "other", "--cache-from", registry.reference()})
          .err,
      !Contains("damaged"));
  write_spec("derived", "image: {base: '" + registry.reference() + "'}");
  succeed({"build", "derived.yaml"});
  CHECK(attributes_in("derived") == expected);
  write_spec("it", files("{path: a, text: a, capabilities: cap_raw=ep}"));
  CHECK_THAT(fail({"check", "it.yaml"}, 2), Contains("it.yaml:5") && Contains("no capability 'cap_raw'"));
}

TEST_CASE_METHOD(Workspace, "packages are configured on a base image, whose own are in the SBOM") {
  const DockerRegistry registry;
  write_spec("base", "rootfs: {packages: [apt], apt_sources: true, " + bookworm_repository + "}");
  write_spec("it", "image: {base: '" + registry.url("team/base") + "'}\nrootfs: {packages: [iputils-ping], " +
                       bookworm_repository +
                       ", commands: ['dpkg --audit; getcap /bin/ping >/said; uname -r >>/said']}");
  must({"push", "base.yaml", registry.url("team/base")});
  must({"build", "it.yaml"});
  CHECK(sh(R"x(jq -c '[.sections.rootfs.packages[].name]' it.lock; tar xOf out/it-rootfs.tar.zst said
    tar --xattrs --xattrs-include='*' -tvvf out/it-rootfs.tar.zst | grep -B1 capability | grep -o 'usr/bin/.*'
    jq -r '.packages[] | select(.name == "libc6" or .name == "debian") | .SPDXID[:20], (.sourceInfo // .versionInfo)[:25]' out/it.spdx.json
    rootsmith run it.yaml -- sh -ec 'apt-get update --print-uris | grep -c bookworm/InRelease; test -s /usr/share/keyrings/rootsmith-1.gpg')x") ==
        "[\"iputils-ping\",\"libcap2-bin\"]\n/bin/ping "
        "cap_net_raw=ep\n6.1.0\nusr/bin/ping\nSPDXRef-base-package\n"
        "built package from: glibc\nSPDXRef-OperatingSys\n12\n1\n");
}

}  // namespace
}  // namespace rootsmith::test
