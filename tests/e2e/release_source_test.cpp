#include "pipeline.hpp"

namespace rootsmith::test {
namespace {

using Catch::Contains;

// A git repository `project`, whose release lists its source and says its version.
struct InGit : Pipeline {
  InGit() {
    for (const std::string who : {"AUTHOR", "COMMITTER"})
      variables.insert({{"GIT_" + who + "_NAME", "Test"}, {"GIT_" + who + "_EMAIL", "test@example.org"}});
    write_release("");
    sh("cd project; git init -q; echo a >a; git add .; git commit -qm First");
  }

  void write_release(const std::string& more) const {
    write_file(folder / "project/app.yaml", "schema: 1\nname: app\n" + busybox_rootfs() + R"(release:
  source: .
  command: busybox find . ! -type d | busybox sort >/tmp/seen; echo $ROOTSMITH_VERSION >>/tmp/seen; busybox cp /tmp/seen .
  collect: [seen]
)" + more + "\n");
  }

  std::string seen(const std::string& options = "") const {
    return sh(R"sh(cd project; file=$(rootsmith build app.yaml --only release $1 | grep release.tar)
      tar xOf "$file" --wildcards '*/seen' | sed 's,^[.]/,,' | xargs)sh",
              {options});
  }

  const Strings build{"build", "project/app.yaml", "--only", "release"};
};

TEST_CASE_METHOD(InGit, "the source is what git sees, and what the spec names") {
  sh(R"(cd project; printf '.env\n*.gen\n' >.gitignore; mkdir out; touch .env b.gen c.gen new out/mine app-1.0-release.tar.gz
    git add -f c.gen)");
  CHECK(seen() == ".gitignore a app-1.0-release.tar.gz c.gen new out/mine\n");
  CHECK(seen("-o dist") == seen());
  write_release("  include: ['*.gen', app.yaml]\n  exclude: [new, out/mine, 'app-1*']");
  CHECK(seen() == ".gitignore a app.yaml b.gen c.gen\n");
  succeed({"reproduce", "project/out/app.manifest.json", "--source", "project"});
}

TEST_CASE_METHOD(InGit, "a vendored folder and an installed toolchain are not in the source") {
  sh(R"(cd project; mkdir mine tools; touch mine/b tools/{activate,.rootsmith-installed}
    rootsmith vendor app.yaml inputs; find inputs/by-sha256 -type f | grep .)");
  CHECK(seen() == "a mine/b\n");
}

TEST_CASE_METHOD(InGit, "a submodule's files are in the source, and its ignored ones are not") {
  sh(R"(git init -q part; cd part; echo key >.gitignore; touch inner; git add .; git commit -qm Part; cd ../project
    git -c protocol.file.allow=always submodule -q add ../part lib/part; git commit -qm Second; touch lib/part/key)");
  const std::string all = ".gitmodules a lib/part/.gitignore lib/part/inner\n";
  CHECK(seen() == all);
  write_release("  commit: HEAD");
  CHECK(seen() == all);
  sh("cd project; git submodule -q deinit -f lib/part");
  CHECK_THAT(fail(build, 2), Contains("lib/part is not checked out"));
  write_release("");
  CHECK_THAT(fail(build, 2), Contains("git submodule update"));
}

TEST_CASE_METHOD(InGit, "a pointer of Git LFS gives its file, or an error") {
  sh(R"sh(cd project; echo real >../real
    printf 'version https://git-lfs.github.com/spec/v1\noid sha256:%s\nsize 5\n' "$(sha256sum <../real | cut -c-64)" >model)sh");
  CHECK_THAT(fail(build, 2), Contains("'model' is a pointer of Git LFS"));
  sh(R"(hash=$(sha256sum <real | cut -c-64); install -D real project/.git/lfs/objects/${hash:0:2}/${hash:2:2}/$hash)");
  succeed(build);
  CHECK(sh("tar xOf out/app-source.tar.zst source/model") == "real\n");
}

TEST_CASE_METHOD(InGit, "the version comes from the tag, or the command line") {
  write_release("  version: git");
  CHECK_THAT(fail(build, 2), Contains("no tag with a version"));
  sh("git -C project tag app-v1.2.0-rc1");
  CHECK(seen() == "a 1.2.0-rc1\n");
  sh("cd project; git tag -am Deploy deploy-eu1; git tag app-v1.2.0");
  CHECK(seen() == "a 1.2.0\n");
  CHECK(seen("--release-version v3.0") == "a 3.0\n");
  sh("touch project/new");
  CHECK(seen() == "a new 1.2.0+dirty\n");
  sh("rm project/new");
  const auto commit = sh("cd project; git commit -q --allow-empty -m Next; echo b >a; git rev-parse HEAD");
  CHECK(seen() == "a 1.2.0+1.g" + commit.substr(0, 8) + ".dirty\n");
}

TEST_CASE_METHOD(InGit, "an edit of the spec runs only the steps that it touches") {
  succeed(build);
  write_release("  allow_functions: [fast]\n  test: test -s seen");
  CHECK_THAT(run(build).err, Contains("start  app: release test") && !Contains("release build"));
}

TEST_CASE_METHOD(InGit, "a large commit is read in little memory") {
  sh("cd project; truncate -s 300M large; git add large; git commit -qm Large");
  write_release("  commit: HEAD");
  // git loads a whole object into memory, so only rootsmith's own peak is measured.
  CHECK(std::stoul(sh(R"(rootsmith plan project/app.yaml --only release >/dev/null & peak=0
    while now=$(awk '/VmHWM/ { print $2 }' /proc/$!/status 2>/dev/null) && [[ $now ]]; do peak=$now; sleep 0.02; done
    wait $!; echo $peak)")) < 100'000);
}

}  // namespace
}  // namespace rootsmith::test
