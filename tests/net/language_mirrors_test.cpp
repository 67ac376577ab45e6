#include <catch2/catch.hpp>

#include "base/base64.hpp"
#include "net/fetcher.hpp"
#include "net/hashing.hpp"
#include "net/scoped_environment.hpp"
#include "support/failures.hpp"
#include "support/programs.hpp"
#include "support/server.hpp"

namespace rootsmith::test {
namespace {

struct LanguageMirror {
  TempDir folder;
  Server server{folder / "served"};
  ScopedEnvironment no_settings{{{"CARGO_HOME", folder.path()},
                                 {"GOPROXY", "off"},
                                 {"ROOTSMITH_MIRROR_CRATES_IO", ""},
                                 {"ROOTSMITH_MIRROR_GO_PROXY", ""}}};
  const Download crate{
      .mirror = "crates-io", .path = "Serde-x/Serde-x-1.0.0+a.crate", .sha256 = sha256("crate")};

  std::string fetched(const Download& download, const std::string& mirror = "") const {
    net::Settings settings;
    if (!mirror.empty()) settings.mirrors.emplace(download.mirror, mirror);
    fs::remove(folder / "file");
    net::Fetcher(settings).download(download, folder / "file");
    return read_file(folder / "file");
  }
};

TEST_CASE_METHOD(LanguageMirror, "a sparse index says where its crates are") {
  const auto [address, place] = GENERATE_REF(table<std::string, std::string>(
      {{"/api/", "api/Serde-x/1.0.0+a/download"},
       {"/{prefix}/{lowerprefix}/{crate}-{version}", "Se/rd/se/rd/Serde-x-1.0.0+a"},
       {"/{sha256-checksum}", sha256("crate").hex()}}));
  write_file(folder / "served/index/config.json", Json{{"dl", server.url() + address}}.dump());
  write_file(folder / "served" / place, "crate");
  const auto index = server.url() + "/index/";
  CHECK(fetched(crate, index) == "crate");
  CHECK(fetched(crate, "sparse+" + index) == "crate");
  CHECK(fetched({.url = "sparse+" + index + crate.path, .sha256 = crate.sha256}) == "crate");
  write_file(folder / "config.toml",
             "source.crates-io.replace-with = 'm'\nregistries.m.index = 'sparse+" + index + "'\n");
  CHECK(fetched(crate) == "crate");
}

TEST_CASE_METHOD(LanguageMirror, "a mirror with no index has crates at their plain paths") {
  write_file(folder / "served" / crate.path, "crate");
  CHECK(fetched(crate, server.url()) == "crate");
  CHECK(fetched(crate, folder / "served") == "crate");
}

TEST_CASE_METHOD(LanguageMirror, "a go.mod is checked by the hash that Go gives it") {
  Download download{
      .mirror = "go-proxy", .path = "golang.org/x/text/@v/v0.3.0.mod", .hashed_as = Download::go_mod};
  std::ranges::copy(from_base64("NqM8EUOU14njkJ3fqMW+pc6Ldnwhi/IjpwHt7yyuwOQ="),
                    download.sha256.bytes.begin());
  const ScopedEnvironment proxies({{"GOPROXY", server.url() + "/none|" + server.url() + ",direct"}});
  write_file(folder / "served" / download.path, "module golang.org/x/text\n");
  CHECK(fetched(download) == "module golang.org/x/text\n");
  write_file(folder / "served" / download.path, "module other\n");
  CHECK_THAT(failure_of([&] { fetched(download); }), Catch::Contains("not h1:NqM8EUOU"));
}

TEST_CASE_METHOD(LanguageMirror, "a module's hash is of its files, however they are packed") {
  const auto listed = shell(R"(mkdir m@v1; seq 999 >m@v1/b; echo a >m@v1/a
    zip -q0 plain.zip m@v1/{a,b}; zip -q9 small.zip m@v1/{b,a}; head -c 200 small.zip >cut.zip; sha256sum m@v1/*)",
                            folder.path());
  const Download module{.hashed_as = Download::go_module};
  CHECK(net::digest_of(folder / "plain.zip", module) == sha256(listed));
  CHECK(net::digest_of(folder / "small.zip", module) == sha256(listed));
  CHECK(net::digest_of(folder / "cut.zip", module) != sha256(listed));
}

}  // namespace
}  // namespace rootsmith::test
