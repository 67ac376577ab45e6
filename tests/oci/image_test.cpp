#include "oci/image.hpp"

#include <catch2/catch.hpp>

#include "archive/tar_writer.hpp"
#include "base/json.hpp"
#include "support/programs.hpp"
#include "tree/memory_contents.hpp"

namespace rootsmith::oci {
namespace {

using archives::Compression;
using test::shell;

struct SampleImage {
  TempDir folder;
  tree::MemoryContents contents;
  Config config{.platform = {"arm", "v6"},
                .env = {{"PATH", "/bin"}, {"FLAGS", "a \"b\" $(c)"}},
                .labels = {{"owner", "Zoë"}},
                .entrypoint = {"/bin/sh", "-c"},
                .cmd = {"echo hello"},
                .user = "1000:1000",
                .workdir = "/workspace"};
  std::vector<Layer> layers;

  // Writes image.tar. Its first layer spans several gzip members, and its second replaces a file.
  Digest write(Compression compression, unsigned threads = 1, const std::string& name = "sample") {
    tree::Tree base;
    base.put("etc/motd", tree::Entry::file(contents.add_text("old\n")));
    base.put("etc/Főtanúsítvány.crt", tree::Entry::file(contents.add_text("key\n"), 0600));
    base.put("large", tree::Entry::file(contents.add_text(std::string(5'000'000, 'x'))));
    tree::Tree top;
    top.put("etc/motd", tree::Entry::file(contents.add_text("new\n")));
    top.put("motd", tree::Entry::link("etc/motd"));
    layers = {write_layer(base, contents, compression, threads),
              write_layer(top, contents, compression, threads)};
    const auto layout = write_layout(name, config, layers, contents);
    const auto tar = collect([&](const Sink& sink) { archives::write_tar(layout, contents, sink); });
    write_file(folder / "image.tar", tar);
    return sha256(tar);
  }

  std::string run(const std::string& script) const { return shell(script, folder.path()); }
};

TEST_CASE_METHOD(SampleImage, "skopeo reads the image as both kinds of archive") {
  const std::string transport = GENERATE("docker-archive", "oci-archive");
  write(GENERATE(Compression::gzip, Compression::zstd));
  // Copying checks every digest.
  run("skopeo --insecure-policy copy -q " + transport + ":image.tar dir:copy");
  const auto seen = Json::parse(run("skopeo inspect --config " + transport + ":image.tar"));
  CHECK(seen["architecture"] == "arm");
  CHECK(seen["variant"] == "v6");
  CHECK(seen["os"] == "linux");
  CHECK(seen["created"] == "2000-01-01T00:00:00Z");
  CHECK(seen["config"] ==
        Json::parse(R"json({"Env": ["FLAGS=a \"b\" $(c)", "PATH=/bin"], "Labels": {"owner": "Zoë"},
      "Entrypoint": ["/bin/sh", "-c"], "Cmd": ["echo hello"], "User": "1000:1000", "WorkingDir": "/workspace"})json"));
  CHECK(seen["rootfs"]["diff_ids"] ==
        Json::array({"sha256:" + layers[0].diff_id.hex(), "sha256:" + layers[1].diff_id.hex()}));
}

TEST_CASE_METHOD(SampleImage, "umoci stacks the layers in order") {
  write(Compression::gzip);
  run("mkdir layout; tar -C layout -xf image.tar; umoci raw unpack --rootless --image layout:latest root");
  CHECK(read_file(folder / "root/motd") == "new\n");
  CHECK(read_file(folder / "root/etc/Főtanúsítvány.crt") == "key\n");
  CHECK(fs::file_size(folder / "root/large") == 5'000'000);
}

TEST_CASE_METHOD(SampleImage, "a layer's diff id is the digest of its tar, which has no path twice") {
  write(Compression::gzip);
  run("tar -xOf image.tar blobs/sha256/" + layers[1].compressed.digest.hex() + " | gzip -d > layer.tar");
  CHECK(sha256_file(folder / "layer.tar") == layers[1].diff_id);
  CHECK(run("tar -tf layer.tar") == "etc/\netc/motd\nmotd\n");
}

TEST_CASE_METHOD(SampleImage, "the index has the variant only where the platform has one") {
  const auto platform_in_index = [&] {
    write(Compression::gzip);
    return Json::parse(run("tar -xOf image.tar index.json"))["manifests"][0]["platform"];
  };
  CHECK(platform_in_index() == Json{{"architecture", "arm"}, {"os", "linux"}, {"variant", "v6"}});
  config.platform = {"amd64", ""};
  CHECK(platform_in_index() == Json{{"architecture", "amd64"}, {"os", "linux"}});
}

TEST_CASE_METHOD(SampleImage, "any spec name gives a tag that Docker's tools take") {
  const auto [name, tag] = GENERATE(table<std::string, std::string>({{"centos7-x86_64", "centos7-x86_64"},
                                                                     {"glibc2.13-armv7", "glibc2.13-armv7"},
                                                                     {"My._Tools-", "my-tools"}}));
  write(Compression::gzip, 1, name);
  const auto seen = Json::parse(run("skopeo inspect docker-archive:image.tar:" + tag + ":latest"));
  CHECK(seen["Layers"].size() == 2);
}

TEST_CASE_METHOD(SampleImage, "the image's bytes do not depend on the number of threads") {
  const auto compression = GENERATE(Compression::gzip, Compression::zstd);
  CHECK(write(compression, 1) == write(compression, 3));
}

}  // namespace
}  // namespace rootsmith::oci
