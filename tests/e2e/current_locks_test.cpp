#include "pipeline.hpp"
#include "workspace.hpp"

namespace rootsmith::test {
namespace {

using Catch::Contains;

TEST_CASE_METHOD(Pipeline,
                 "--outdated names security updates, and --update takes them and keeps a provider") {
  DebRepository main{
      .root = mirror, .architecture = "amd64", .release_fields = {"Date: Sat, 11 Jul 2020 10:16:37 UTC"}};
  main.add({{"app", {"Depends: awk, lib"}}, {"lib"}, {"zawk", {"Provides: awk"}}});
  main.publish();
  const std::string repository = "{type: deb, mirror: test, trusted: true, suite: stable";
  const auto write_both = [&](const std::string& more) {
    for (const auto* name : {"one", "two"})
      write_spec(name, "rootfs: {configure: false, packages: [app], repositories: [" + repository + "}" +
                           more + "]}");
  };
  write_both("");
  succeed({"lock", "one.yaml", "two.yaml"});
  CHECK(succeed({"lock", "one.yaml", "two.yaml", "--outdated"}).empty());
  CHECK(read_json("two.lock")["sections"]["rootfs"]["packages"][0]["locked"] == "2020-07-11");

  main.add({{"awk"}, {.name = "zawk", .fields = {"Provides: awk"}, .version = "2"}});
  main.publish();
  DebRepository security{.root = mirror, .suite = "stable-security", .architecture = "amd64"};
  security.add({{.name = "lib", .version = "1+fix"}});
  security.publish();
  write_both(", " + repository + "-security, recommended: true}");
  succeed({"lock", "one.yaml", "--check"});
  const auto before = read_file(folder / "one.lock");
  const auto outdated = run({"lock", "one.yaml", "two.yaml", "--outdated"});
  const std::string moves = "- rootfs:\n  - `lib` 1 -> 1+fix (security)\n  - `zawk` 1 -> 2\n";
  CHECK(outdated.status == 1);
  CHECK(outdated.out == "\n### one\n\n" + moves + "\n### two\n\n" + moves);
  CHECK(read_file(folder / "one.lock") == before);
  CHECK(succeed({"lock", "one.yaml", "--update"}) == moves);
  CHECK(succeed({"lock", "one.yaml", "--outdated"}).empty());

  fs::remove_all(security.suite_folder());
  main.add({{.name = "zawk", .fields = {"Provides: awk"}, .version = "3"}});
  main.publish();
  const auto without_security = run({"lock", "one.yaml", "--update"});
  CHECK(without_security.out == "- rootfs:\n  - `zawk` 2 -> 3\n");
  CHECK_THAT(without_security.err, Contains("only older versions of lib 1+fix"));

  // Editing the spec must not downgrade a pin, unless the edit asks for the older version.
  sh(R"(sed -i 's/\[app\]/[app, zawk]/' one.yaml)");
  CHECK_THAT(run({"lock", "one.yaml", "--update"}).err, Contains("only older versions of lib 1+fix"));
  CHECK(pins("one", "rootfs") == Strings{"app=1", "lib=1+fix", "zawk=3"});
  main.add({{.name = "strict", .fields = {"Depends: lib (= 1)"}}});
  main.publish();
  sh("sed -i 's/zawk/strict/' one.yaml");
  CHECK_THAT(fail({"lock", "one.yaml", "--update"}), Contains("the changed spec cannot keep"));
  CHECK(pins("one", "rootfs") == Strings{"app=1", "lib=1+fix", "zawk=3"});
  sh("sed -i 's/strict/lib=1/' one.yaml");
  CHECK_THAT(succeed({"lock", "one.yaml", "--update"}), Contains("`lib` 1+fix -> 1"));
}

TEST_CASE_METHOD(Pipeline, "--outdated says that a base image has moved") {
  const MemoryRegistry registry;
  write_plain_spec("old");
  write_plain_spec("new");
  write_spec("it", "image: {base: '" + registry.reference() + "'}");
  succeed({"push", "old.yaml", registry.reference()});
  succeed({"lock", "it.yaml"});
  const auto digest = succeed({"push", "new.yaml", registry.reference()});
  const auto outdated = run({"lock", "it.yaml", "--outdated"});
  CHECK(outdated.status == 1);
  CHECK_THAT(outdated.out, Contains("- base:") && Catch::EndsWith(digest));
}

TEST_CASE_METHOD(Workspace, "every shipped image has packages of the security suite") {
  CHECK(
      sh(R"(cd "$ROOTSMITH_DATA"; jq -r 'select(.sections.rootfs and (any(.sections.rootfs.packages[]; .security) | not)) |
    input_filename' specs/*.lock images/*.lock)") == "images/build-root.lock\n");
}

TEST_CASE_METHOD(Workspace,
                 "GitHub's job for locks gets checks started, also on a pull request that is open") {
  const auto job = read_file(ROOTSMITH_SOURCE_DIR "/examples/ci/github-locks.yml");
  // git pushes with the token of the checkout.
  CHECK_THAT(job.substr(0, job.find("- name:")),
             Contains(" token: ${{ secrets.LOCKS_TOKEN || github.token }}"));
  CHECK_THAT(job, Contains("  actions: write\n"));
  CHECK_THAT(read_file(ROOTSMITH_SOURCE_DIR "/examples/ci/github.yml"), Contains("  workflow_dispatch:\n"));

  write("job", replace_all(job.substr(job.find("run: |\n") + 7), "/tmp/", folder.path().string() + "/"));
  write("work/ci/set-up", "");
  write("work/it.lock", "old\n");
  write("bin/rootsmith", "echo new >it.lock; echo moved");
  write("bin/gh", R"(if [ "$2" = list ]; then printf %s "$OPEN"; else echo "$*" >>../calls; fi)");
  const std::string open = GENERATE("", "7"), has_token = GENERATE("true", "false");
  const auto calls = sh(R"(chmod +x bin/* work/ci/*
    export HOME=$PWD PATH=$PWD/bin:$PATH SPECS=it.yaml GITHUB_REPOSITORY=us/it OPEN=$1 HAS_LOCKS_TOKEN=$2
    git init -q --bare origin; cd work; git init -q; git remote add origin ../origin; git add .
    git -c user.name=a -c user.email=a@example.org commit -qm old
    bash -eo pipefail ../job >&2; git -C ../origin show update-locks:it.lock; cat ../calls)",
                        {open, has_token});
  CHECK_THAT(calls, Catch::StartsWith(open.empty() ? "new\npr create"
                                                   : "new\napi --silent --method PATCH repos/us/it/pulls/7"));
  CHECK(calls.ends_with("\nworkflow run images.yml --ref update-locks\n") == (has_token == "false"));
}

TEST_CASE_METHOD(Workspace, "the CI templates meet their services' schemas", "[.full]") {
  CHECK(sh(with_clients("actionlint check-jsonschema") + R"sh(cp "$ROOTSMITH_DATA"/examples/ci/*.yml .
    actionlint github*.yml
    check-jsonschema -q --builtin-schema vendor.github-workflows github*.yml
    "$CLIENTS/bin/python" -c 'import json, ruamel.yaml; print(json.dumps(ruamel.yaml.YAML().load(open("gitlab.yml"))))' >gitlab.json
    # A job with no rules is left out of a merge request's pipeline.
    for work in '[]' '[{"name": "a", "spec": "a.yaml"}]'; do
      echo "{\"matrix\": {\"include\": $work}}" >plan.json
      eval "$(jq -r '.plan.script[-1]' gitlab.json)"
      check-jsonschema -q --builtin-schema vendor.gitlab-ci gitlab.yml jobs.yml
      jq -r --slurpfile parent gitlab.json 'del(.include)[] | .rules // $parent[0][.extends].rules | .[0].if' jobs.yml
    done
    grep -ohE 'actions/[a-z-]+@v[0-5]$' github*.yml || true)sh") ==
        "$CI_PIPELINE_SOURCE == \"parent_pipeline\"\n$CI_PIPELINE_SOURCE == \"parent_pipeline\"\n");
}

}  // namespace
}  // namespace rootsmith::test
