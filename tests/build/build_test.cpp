#include <catch2/catch.hpp>

#include "build/build.hpp"
#include "build/file_stamp.hpp"
#include "build/recorded.hpp"
#include "build/reproduce.hpp"
#include "support/failures.hpp"

namespace rootsmith::build {
namespace {

// A spec of local files alone, whose build needs no sandbox and no mirror.
struct LocalProject {
  LocalProject() { write_file(folder / "system/lib/libz.so", "z"); }

  void build_it(const Strings& only, const std::string& text = "first") {
    write_file(folder / "it.yaml",
               "schema: 1\nname: it\ntarget: {triple: arm64}\nsysroot: {path: system}\n"
               "rootfs: {files: [{path: note, text: " +
                   text + "}]}\n");
    const auto jobs =
        prepare_jobs({folder / "it.yaml"}, packages::LockPolicy::update_if_needed, store, downloads);
    REQUIRE(build_outputs(jobs, {.folder = out, .only = only}, store, downloads).at(0).failure.empty());
  }

  // Checks that the manifest lists just the outputs that are beside it, and returns their kinds.
  static Strings recorded_in(const fs::path& place) {
    Strings kinds;
    const auto manifest = Json::parse(read_file(place / "it.manifest.json"));
    for (const auto& output : manifest["outputs"]) {
      kinds.push_back(output["kind"]);
      CHECK(sha256_file(place / output["file"].get<std::string>()).hex() == output["sha256"]);
    }
    const auto is_output = [](const fs::path& file) { return file.filename().string().starts_with("it-"); };
    CHECK(std::count_if(fs::directory_iterator(place), fs::directory_iterator(), is_output) ==
          std::ssize(kinds));
    return kinds;
  }

  std::string refusal_after(const std::function<void(Json&)>& change) {
    auto manifest = Json::parse(read_file(out / "it.manifest.json"));
    change(manifest);
    write_file(out / "changed.json", manifest.dump());
    return test::failure_of([&] { read_recorded(out / "changed.json", {}, store); });
  }

  TempDir folder;
  fs::path out = folder / "out";
  store::Store store{folder / "store"};
  store::Downloads downloads{store, {}};
};

TEST_CASE_METHOD(LocalProject, "a build of one output keeps the record of another that is still current") {
  build_it({"rootfs"});
  build_it({"sysroot"});
  CHECK(recorded_in(out) == Strings{"sysroot", "rootfs", "source"});
  CHECK_FALSE(fs::exists(out / "superseded"));
}

TEST_CASE_METHOD(LocalProject, "an output that is out of date is set aside with its records") {
  build_it({"rootfs"});
  build_it({"sysroot"}, "second");
  CHECK(recorded_in(out) == Strings{"sysroot", "source"});
  CHECK(recorded_in(*fs::directory_iterator(out / "superseded")) == Strings{"rootfs", "source"});
}

TEST_CASE_METHOD(LocalProject, "a build with nothing to do writes nothing, and any change ends that") {
  const auto is_planned = [&](const std::string& text = "first") {
    // Every build that makes a plan rewrites this file, so its stamp shows whether one did.
    const FileStamp before(out / "it.sha256");
    build_it({}, text);
    recorded_in(out);
    return FileStamp(out / "it.sha256").text != before.text;
  };
  REQUIRE(is_planned());
  REQUIRE_FALSE(is_planned());
  const auto checksums = read_file(out / "it.sha256");

  SECTION("the spec") {
    CHECK(is_planned("second"));
    CHECK(read_file(out / "it.sha256") != checksums);
  }
  SECTION("a local file") {
    write_file(folder / "system/lib/libz.so", "y");
    CHECK(is_planned());
    CHECK(read_file(out / "it.sha256") != checksums);
  }
  SECTION("an output") {
    const auto file = out / GENERATE("it-sysroot.tar.zst", "it.spdx.json", "it.sha256");
    const auto bytes = read_file(file);
    write_file(file, std::string(bytes.size(), 'x'));
    CHECK(is_planned());
    CHECK(read_file(file) == bytes);
  }
  SECTION("a record that the build lacks") {
    write_file(out / "it.vex.json", "{}");
    CHECK(is_planned());
    CHECK_FALSE(fs::exists(out / "it.vex.json"));
  }
  SECTION("the store's results") {
    fs::remove(*fs::directory_iterator(store.root() / "results"));
    CHECK(is_planned());
  }
}

TEST_CASE_METHOD(LocalProject, "reproduce replays the graph, and plans nothing from the spec") {
  build_it({"rootfs"});
  const auto verdict_after = [&](const std::string& from, const std::string& to) {
    write_file(out / "changed.json",
               replace_all(Json::parse(read_file(out / "it.manifest.json")).dump(), from, to));
    return reproduce(out / "changed.json", "", {.folder = "", .only = {"rootfs"}}, store, downloads)
        .verdicts.at(0)
        .result;
  };
  CHECK(verdict_after(R"({"path":"note","text":"first"})", R"({"path":"note","text":"other"})") ==
        Verdict::Result::identical);
  CHECK(verdict_after(R"("text":"first","uid")", R"("text":"other","uid")") == Verdict::Result::different);
}

TEST_CASE_METHOD(LocalProject, "a manifest that would prove nothing, or that is too new, is refused") {
  using Catch::Contains;
  build_it({"rootfs"});
  CHECK_THAT(refusal_after([](Json& it) { it["outputs"] = Json::array(); }), Contains("lists no output"));
  CHECK_THAT(refusal_after([](Json& it) { it["outputs"].erase(0); }), Contains("lists no output"));
  CHECK_THAT(refusal_after([](Json& it) { it["outputs"][0]["kind"] = "image"; }), Contains("does not build"));
  CHECK_THAT(refusal_after([](Json& it) { it.erase("graph"); }), Contains("not a whole rootsmith manifest"));
  CHECK_THAT(refusal_after([](Json& it) { it["version"] = 3; }), Contains("Upgrade rootsmith"));
  CHECK_THAT(refusal_after([](Json& it) { it["graph"]["actions"][0]["builtin"]["revision"] = 99; }),
             Contains("Upgrade rootsmith"));
}

}  // namespace
}  // namespace rootsmith::build
