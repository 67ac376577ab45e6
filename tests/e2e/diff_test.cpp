#include "pipeline.hpp"

namespace rootsmith::test {
namespace {

using Catch::Contains;

TEST_CASE_METHOD(Pipeline, "diff says which files differ, where, and why") {
  sh(R"(for side in 1 2; do
      mkdir -p "$side/var/lib/dpkg/info"; cd "$side"
      echo 'const char *when = __DATE__, *where = __FILE__; int main(void) { return 0; }' >main.c
      SOURCE_DATE_EPOCH=${side}000000000 gcc "$PWD/main.c" -o program
      touch -d "200$side-01-01" main.c; gzip -k main.c; ar rcU lib.a main.c
      echo same >mode; chmod "6${side}4" mode; ln -s "to$side" link; touch "only$side"; echo "$side" >owned
      printf 'Package: foo\nVersion: %s\n' "$side" >var/lib/dpkg/status; echo /owned >var/lib/dpkg/info/foo:amd64.list
      tar -czf "../$side.tar.gz" .; cd ..
    done
    zcat 1.tar.gz | zstd >1.tar.zst; touch 1/mode -d 2011-01-01; tar -C 1 -cf later.tar .)");
  const auto result = run({"diff", "1.tar.gz", "2.tar.gz", "--json"});
  CHECK(result.status == 1);
  std::map<std::string, std::string> found;
  const auto report = Json::parse(result.out);
  for (const auto& finding : report["findings"]) {
    found[finding["subject"]] = finding["kind"].get<std::string>() + ": " + join(finding["details"], "; ");
  }
  CHECK(found["foo"] == "package: 1 -> 2");
  CHECK(found["owned"] == "content: from foo 1 -> 2");
  CHECK(found["mode"] == "metadata: mode 0614 -> 0624");
  CHECK(found["link"] == "content: a link to to1 -> a link to to2");
  CHECK(found["only1"] + found["only2"] == "removed: added: ");
  CHECK_THAT(found["program"], Contains(".rodata") && !Contains(".text") &&
                                   Contains(R"(date: "Sep  9 2001" -> "May 18 2033")") &&
                                   Contains("an embedded path") && Contains("/2/main.c"));
  CHECK_THAT(found["main.c.gz"], Contains("gzip header holds a time"));
  CHECK_THAT(found["lib.a"], Contains("members are the same"));
  CHECK(!found.contains("main.c"));

  CHECK(succeed({"diff", "1.tar.gz", "1.tar.gz"}) == "identical\n");
  CHECK_THAT(run({"diff", "1.tar.gz", "1.tar.zst"}).out, Catch::StartsWith("compression"));
  CHECK_THAT(run({"diff", "1.tar.gz", "later.tar"}).out, Contains("the same files; their times"));
  CHECK_THAT(fail({"diff", "1.tar.gz", "1/mode"}, 2), Contains("not of one kind"));
  CHECK_THAT(fail({"diff", "1.tar.gz", "absent"}, 2), Contains("absent: there is no such"));
}

TEST_CASE_METHOD(Pipeline, "diff compares locks, images and manifests") {
  for (const std::string version : {"1", "2"}) {
    publish({{.name = "a", .files = {{"usr/a", version + "\n"}}, .version = version}});
    write_spec("it", busybox_rootfs("a") + "image: {labels: {release: " + version + "}}");
    sh("rootsmith lock it.yaml --update; rootsmith build it.yaml --only image -o $1; cp it.lock $1",
       {version});
  }
  const auto differences = [&](const std::string& name) {
    return run({"diff", "1/" + name, "2/" + name}).out;
  };
  const std::string lock = "lock        rootfs\n              a 1 -> 2\n";
  const std::string image =
      "setting     config.Labels.release\n              \"1\" -> \"2\"\npackage     a\n              1 -> 2\n"
      "content     usr/a\n              from a 1 -> 2\n"
      "content     var/lib/dpkg/status\n              line 2: \"Version: 1\" -> \"Version: 2\"\n";
  CHECK(differences("it.lock") == lock);
  CHECK(differences("it-image.tar") == image);
  CHECK(differences("it.manifest.json") ==
        lock + "setting     spec.image.labels.release\n              \"1\" -> \"2\"\noutput      image\n" +
            image);
}

TEST_CASE("two .debs differ by the files in them") {
  const TempDir folder;
  shell(R"(mkdir -p it/DEBIAN; for version in 1 2; do
    printf 'Package: it\nVersion: %s\nArchitecture: all\nMaintainer: it\nDescription: it\n' $version >it/DEBIAN/control
    echo "built 10:00:0$version" >it/stamp; dpkg-deb --build it $version.deb; done)",
        folder.path());
  CHECK_THAT(rootsmith({"diff", "1.deb", "2.deb", "--cache", "store"}, folder.path()).out,
             Catch::Contains("content     DEBIAN/control") && Catch::Contains("content     stamp") &&
                 Catch::Contains("an embedded date"));
}

}  // namespace
}  // namespace rootsmith::test
