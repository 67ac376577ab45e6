#include "base/digest.hpp"
#include "pipeline.hpp"
#include "workspace.hpp"

namespace rootsmith::test {
namespace {

using Catch::Contains;

struct WithRelease : Pipeline {
  WithRelease() {
    write_files({{"build.sh", "busybox mkdir dist; echo \"$PWD $SOURCE_DATE_EPOCH $OWN\" >dist/facts\n"},
                 {"notes", "kept\n"}},
                folder / "project");
  }

  void write_release(const std::string& more = "", const std::string& collect = "dist") const {
    write_file(folder / "project/app.yaml", "schema: 1\nname: app\n" + busybox_rootfs() +
                                                "release:\n  source: .\n  command: sh build.sh\n" +
                                                "  env: {OWN: $(x)}\n  collect: [" + collect + "]\n" + more);
  }

  const Strings build{"build", "project/app.yaml", "--only", "release"};
};

TEST_CASE_METHOD(Pipeline, "an image is reproduced from its manifest and a vendored folder alone") {
  publish({{.name = "a", .files = {{"usr/a", "a"}}}});
  const auto loose = make_deb({.name = "loose", .files = {{"usr/loose", "x"}}}, mirror);
  write_file(folder / "binary", std::string("\xff\0\xfe", 3));
  write_spec("it",
             "rootfs:\n  configure: false\n  repositories: [{type: deb, mirror: test, suite: stable, "
             "trusted: true}]\n  packages: [a]\n"
             "  files: [{path: binary, from: binary}, {path: note, text: \"null\"}, {path: odd, text: "
             "\"\\t\\u00e9\\\"\\r\\n\"}]\n"
             "  package_files: [{url: '" +
                 replace_all(server.url(), "//", "//me:hunter2@") +
                 "/loose_1_all.deb', sha256: " + sha256_file(loose).hex() + "}]");
  succeed({"build", "it.yaml"});
  succeed({"vendor", "it.yaml", "inputs"});
  CHECK(sh("cd inputs; find ./* -type f | sort") ==
        "./by-sha256/" + sha256_file(loose).hex() + "\n./test/pool/a_1_all.deb\n");
  CHECK(sh("grep -rl hunter2 out inputs it.lock || (($? == 1))").empty());
  const Server web(folder / "inputs/test");
  succeed({"build", "it.yaml", "--cache", "by-web", "-o", "web", "--mirror", "test=" + web.url()});
  CHECK(web.count("a_1_all.deb") == 1);
  CHECK(
      sh(R"(unshare -rn rootsmith build it.yaml --vendor inputs --cache by-folder -o folder >&2; diff -r out folder
    mv out/it.manifest.json .; rm -r it.yaml it.lock binary mirror
    mkdir no-data; cp -r --parents -t no-data "$ROOTSMITH_DATA/specs/common/mirrors.yaml"
    ROOTSMITH_DATA=no-data$ROOTSMITH_DATA unshare -rn rootsmith reproduce it.manifest.json --vendor inputs --cache empty -o again
    cmp out/it-image.tar again/it-image.tar)") == "identical  it-rootfs.tar.zst\nidentical  it-image.tar\n");

  auto manifest = read_json("it.manifest.json");
  manifest["outputs"][0]["sha256"] = std::string(64, '0');
  write_file(folder / "other.json", manifest.dump());
  CHECK_THAT(succeed({"reproduce", "other.json"}),
             Contains("identical  it-rootfs.tar.zst (only the compression differs)"));
  CHECK_THAT(fail({"reproduce", "other.json", "-o", "."}, 2), Contains("overwrite"));
  manifest["files"]["../outside"]["text"] = "x";
  write_file(folder / "other.json", manifest.dump());
  CHECK_THAT(fail({"reproduce", "other.json"}), Contains("leaves its tree"));
  write_file(folder / "other.json", "{}");
  CHECK_THAT(fail({"reproduce", "other.json"}, 2), Contains("not a whole rootsmith manifest"));
  write_file(folder / "inputs/test/pool/a_1_all.deb", "changed");
  CHECK_THAT(fail({"reproduce", "it.manifest.json", "--vendor", "inputs", "--cache", "empty2"}),
             Contains("a_1_all.deb: wrong bytes"));
  succeed({"vendor", "it.manifest.json", "inputs", "--offline"});
  succeed({"reproduce", "it.manifest.json", "--vendor", "inputs", "--cache", "empty2"});
}

TEST_CASE_METHOD(WithRelease, "a release is built at a fixed path and time, and reproduced") {
  write_release();
  CHECK(sh(R"(cd project; export ROOTSMITH_CACHE=.store
    rootsmith build app.yaml --only release >&2; cp -r out ../out
    rootsmith build app.yaml --only release -o dist2 >&2; rootsmith build app.yaml --only release >&2; diff -r out ../out
    tar -xOf out/app-release.tar.zst app/dist/facts
    rootsmith vendor app.yaml ../inputs >&2; cd ..; rm -r project; cp out/app.manifest.json .
    unshare -rn rootsmith reproduce app.manifest.json --vendor inputs)") ==
        "/workspace 946684800 $(x)\nidentical  app-release.tar.zst\nidentical  app-source.tar.zst\n");
  CHECK_THAT(fail({"reproduce", "app.manifest.json"}), Contains("app-source.tar.zst is not beside"));
  succeed({"reproduce", "out/app.manifest.json"});
  CHECK_THAT(run({"reproduce", "out/app.manifest.json"}).err, Contains("start  app: release build"));
  CHECK_THAT(run({"reproduce", "out/app.manifest.json", "--use-cache"}).err, !Contains("start "));
}

TEST_CASE_METHOD(WithRelease,
                 "a date planted in the source makes a release different, and the file is named") {
  write_release();
  sh("echo 'echo built $(busybox date +%F\\ %T) >dist/stamp' >>project/build.sh");
  succeed(build);
  sh("sleep 1; cp out/app.manifest.json out/app-source.tar.zst .");
  const auto result = run({"reproduce", "out/app.manifest.json"});
  CHECK(result.status == 1);
  CHECK_THAT(result.out, Contains("different  app-release.tar.zst\n  content     app/dist/stamp\n") &&
                             Contains("an embedded date") && !Contains("facts"));
  CHECK(run({"reproduce", "app.manifest.json"}).out ==
        "different  app-release.tar.zst\n  content     app/dist/stamp\nidentical  app-source.tar.zst\n");
  write_file(folder / "project/notes", "changed\n");
  CHECK_THAT(run({"reproduce", "app.manifest.json", "--source", "project"}).out,
             Contains("content     source/notes"));
}

TEST_CASE_METHOD(WithRelease, "a later build of another output keeps the release's record") {
  write_release();
  succeed(build);
  succeed({"build", "project/app.yaml", "--only", "rootfs"});
  CHECK(sh("cd out; sha256sum --quiet -c app.sha256; grep -l app-release.tar.zst *") ==
        "app.manifest.json\napp.provenance.json\napp.sha256\napp.spdx.json\n");
}

TEST_CASE_METHOD(WithRelease, "a release from a git commit takes nothing from the working tree") {
  write_release("  commit: v1\n", "dist, notes, link");
  const auto commit = sh(R"(cd project; ln -s notes link; echo 'notes export-ignore' >.gitattributes
    git init -q; git add .; git -c user.name=Test -c user.email=test@example.org commit -qm First; git tag v1
    echo uncommitted >notes; git rev-parse HEAD)");
  succeed(build);
  CHECK(sh("tar -xf out/app-release.tar.zst; cat app/link") == "kept\n");
  CHECK(read_json("out/app.provenance.json")["predicate"]["buildDefinition"]["resolvedDependencies"]
            .back()["digest"]["gitCommit"] == trim(commit));
  succeed({"reproduce", "out/app.manifest.json"});
  succeed({"reproduce", "out/app.manifest.json", "--source", "project"});
  write_release("  commit: v2\n");
  CHECK_THAT(fail(build, 2), Contains("git cannot read 'v2'"));
}

TEST_CASE_METHOD(WithRelease, "a release fails without its files, or with one that its target cannot run") {
  write_release("", "dist, missing/*.so");
  CHECK_THAT(fail(build), Contains("no file like 'missing/*.so'"));
  write_release("target: {triple: aarch64}\n");
  sh("echo 'busybox cp /bin/busybox dist/tool' >>project/build.sh");
  CHECK_THAT(fail(build), Contains("would not run on its target") && Contains("dist/tool"));
  CHECK(fs::is_empty(folder / "out"));
}

TEST_CASE_METHOD(Pipeline, "a sysroot from a folder is reproduced, and what it excludes is not packed") {
  write_files({{"usr/lib/kept.a", "x"}, {"private/key", "x"}}, folder / "system");
  write_spec("it", "target: {triple: aarch64}\nsysroot: {path: system, exclude: [private]}");
  succeed({"build", "it.yaml"});
  CHECK(sh("rm -r system; tar -tf out/it-source.tar.zst | grep -v '/$'; rootsmith reproduce "
           "out/it.manifest.json") ==
        "sysroot/usr/lib/kept.a\nidentical  it-sysroot.tar.zst\nidentical  it-source.tar.zst\n");
}

TEST_CASE_METHOD(Workspace, "the example release is reproduced with no network and an empty store",
                 "[.full]") {
  CHECK(sh(R"(cp -r "$ROOTSMITH_DATA/examples/hello" .
    rootsmith build hello/hello.yaml --only release,image >&2
    rootsmith vendor out/hello.manifest.json inputs >&2; cp out/hello.manifest.json .
    unshare -rn rootsmith reproduce hello.manifest.json --vendor inputs --cache empty)") ==
        "identical  hello-image.tar\nidentical  hello-release.tar.zst\nidentical  hello-source.tar.zst\n");
}

}  // namespace
}  // namespace rootsmith::test
