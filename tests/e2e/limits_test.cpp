#include "pipeline.hpp"
#include "workspace.hpp"

namespace rootsmith::test {
namespace {

using Catch::Contains;

struct Capped : Pipeline {
  // Runs a script under limits on memory and time. Returns all that it prints, then its exit status.
  std::string capped(const std::string& script) const {
    return sh(
        R"(ulimit -v 2000000; status=0; timeout 120 bash -ec "$1" 2>&1 || status=$?; echo "status $status")",
        {script});
  }
};

TEST_CASE_METHOD(Capped, "a document that is too deep or too large is refused by name") {
  write_plain_spec("it");
  const auto deep = std::string(200'000, '[') + std::string(200'000, ']');
  write_file(folder / "it.lock", R"({"sections": {}, "schema": )" + deep + "}");
  write_file(folder / "it.json", R"({"outputs": [], "lock": "", "version": )" + deep + "}");
  CHECK_THAT(capped("rootsmith build it.yaml"), Contains("it.lock") && Contains("100 deep\n"));
  CHECK_THAT(capped("rootsmith reproduce it.json"), Contains("it.json") && Contains("100 deep\n"));
  CHECK_THAT(capped("rootsmith diff it.json it.lock"), Catch::EndsWith("status 1\n"));
  sh("cp /bin/busybox program; truncate -s 3G it.lock it.json program");
  CHECK_THAT(capped("rootsmith build it.yaml"), Contains("it.lock: the file is over 256 MiB"));
  CHECK_THAT(capped("rootsmith reproduce it.json"), Contains("it.json: the file is over 256 MiB"));
  CHECK_THAT(capped("rootsmith audit program"), Contains("program: Cannot allocate memory"));
  CHECK_THAT(capped("rootsmith diff program /bin/busybox"),
             Contains("program") && Contains("too large to look into"));
}

TEST_CASE_METHOD(Capped, "a sparse file in a tarball keeps its holes") {
  const std::string format = GENERATE("gnu", "pax");
  CHECK(capped("mkdir in; truncate -s 1M in/hole; echo a >in/both; truncate -s 1M in/both; tar -SC in -H " +
               format + R"x( -cf it.tar .
    printf 'schema: 1\nname: it\ntarget: {triple: aarch64-linux-gnu}\nsysroot: {tarball: {url: "file://%s", sha256: "%s"}}' \
      "$PWD/it.tar" "$(sha256sum <it.tar | cut -c-64)" >it.yaml
    rootsmith build it.yaml &>log || cat log; mkdir got; tar xf out/it-sysroot.tar.zst -C got; diff -r in got)x") ==
        "status 0\n");
}

TEST_CASE_METHOD(Capped, "a source file with a decomposed name reproduces") {
  write_spec("it", busybox_rootfs() + "release: {source: src, command: 'true', collect: [caf*]}");
  write_file(folder / "src/cafe\xcc\x81.txt", "au lait");
  CHECK(capped(R"(rootsmith build it.yaml &>log || cat log; rm -r src
    rootsmith reproduce out/it.manifest.json &>log || cat log; tar --quoting-style=literal -tf out/it-release.tar.zst | grep -o caf.*)") ==
        "cafe\xcc\x81.txt\nstatus 0\n");
}

TEST_CASE_METHOD(Capped, "a tarball that gzip calls damaged is refused") {
  CHECK_THAT(
      capped(
          R"x(echo a >file; tar czf whole.tgz file; { head -c -8 whole.tgz; echo -n 0000; tail -c 4 whole.tgz; } >it.tgz
    printf 'schema: 1\nname: it\ntarget: {triple: aarch64-linux-gnu}\nsysroot: {tarball: {url: "file://%s", sha256: "%s"}}' \
      "$PWD/it.tgz" "$(sha256sum <it.tgz | cut -c-64)" >it.yaml
    rootsmith build it.yaml)x"),
      Contains("incorrect data check") && Catch::EndsWith("status 1\n"));
}

TEST_CASE_METHOD(Capped, "a spec behind a link has its lock and files beside the real one") {
  write_spec("it", "rootfs: {files: [{path: a, from: beside}]}");
  CHECK(capped(
            R"(echo a >beside; mkdir there; rootsmith lock it.yaml &>log; cd there; ln -s ../it.yaml link.yaml
    rootsmith build link.yaml --locked &>../log || cat ../log; ls)") == "link.yaml\nout\nstatus 0\n");
}

TEST_CASE_METHOD(Capped, "a matrix of 2,000 rows is checked") {
  std::string rows;
  for (int row = 0; row < 2000; ++row) rows += "\n- {name: r" + std::to_string(row) + "}";
  write_spec("it", "rootfs: {files: [{path: a, text: a}]}\nmatrix:" + rows);
  CHECK(capped("rootsmith check it.yaml | grep -c ok$") == "2000\nstatus 0\n");
}

TEST_CASE_METHOD(Capped, "a store mends an empty version, frees inodes, keeps to a size, and knows noexec") {
  write_spec("it", busybox_rootfs() + "  commands: [echo a >/a]");
  write_plain_spec("newer");
  succeed({"build", "it.yaml"});
  CHECK(capped(": >store/version; rootsmith build it.yaml 2>&1 >/dev/null") == "status 0\n");
  succeed({"build", "newer.yaml"});
  const auto usage = Json::parse(succeed({"cache", "gc", "--max-size", "100k", "--json"}));
  CHECK(usage["blobs"]["bytes"] <= 100'000);
  CHECK_THAT(succeed({"plan", "newer.yaml"}), !Contains("run "));
  CHECK_THAT(fail({"cache", "gc", "--max-size", "lots"}, 2), Contains("20G"));

  write_file(folder / "mounted", R"(mount -t tmpfs -o noexec none store
    rootsmith doctor | grep -om1 noexec; rootsmith build it.yaml 2>&1 | grep -om1 noexec
    mount -t tmpfs -o nr_inodes=500 none store; rootsmith build it.yaml &>log
    for ((n = 0; ; ++n)); do touch store/logs/$n 2>log || break; done
    rootsmith cache gc >log; rootsmith cache gc --all >log; rootsmith build it.yaml &>log)");
  CHECK(capped("unshare -Urm bash -e mounted") == "noexec\nnoexec\nstatus 0\n");
}

TEST_CASE_METHOD(Capped,
                 "a mistyped command gets a suggestion, and diff looks inside two folders of outputs") {
  CHECK_THAT(capped("rootsmith biuld it.yaml"), Contains("Did you mean 'build'?") && Contains("status 2"));
  for (const std::string text : {"old", "new"}) {
    write_spec("it", "rootfs: {files: [{path: etc/motd, text: " + text + "}]}");
    succeed({"build", "it.yaml", "-o", text});
  }
  CHECK(capped(R"(rootsmith diff old new --json | jq -r '.findings[].subject' | grep motd)") ==
        "it-image.tar:etc/motd\nit-rootfs.tar.zst:etc/motd\nstatus 0\n");
}

TEST_CASE_METHOD(Workspace, "patches apply as people save them") {
  write("src/dos", "a\r\n");
  write("src/one", "a\n");
  write("src/two", "a\n");
  const auto patch = [](const std::string& file) {
    return "--- a/" + file + "\n+++ b/" + file + "\n@@ -1 +1 @@\n-a\n+b\n";
  };
  write("dos.patch", replace_all(patch("dos"), "\n", "\r\n"));
  write("one.patch", replace_all(patch("one"), "\n", "\r\n"));
  write("two.patch", trim(patch("two")));
  sh("tar cf src.tar src");
  write_spec("it", "extends: centos7-aarch64-prebuilt\nlibraries: [{name: it, source: {url: 'file://" +
                       (folder / "src.tar").string() +
                       "'}, patches: [dos.patch, one.patch, two.patch], into: tarball, build: script, "
                       "script: 'cat dos one two >$DESTDIR/all'}]");
  CHECK(sh("rootsmith build it.yaml --only library >&2; tar xOf out/it-library-it.tar.zst all") ==
        "b\r\nb\nb\n");
}

}  // namespace
}  // namespace rootsmith::test
