#include "base/digest.hpp"
#include "pipeline.hpp"

namespace rootsmith::test {
namespace {

using Catch::Contains;

TEST_CASE_METHOD(Pipeline, "no planted secret reaches a record, a log, an image or the store") {
  const auto deb = make_deb({.name = "loose", .files = {{"usr/loose", "x"}}}, mirror);
  const auto url = replace_all(server.url(), "//", "//me:PLANTED-1@") +
                   "/loose_1_all.deb?ref=main&odd=PLANTED-2&token=PLANTED-3";
  // The test server treats the query as part of the file's name.
  fs::copy_file(deb, deb.string() + url.substr(url.find('?')));
  const auto write = [&](const std::string& ending) {
    write_spec("it", busybox_rootfs() + "  package_files: [{url: '" + url +
                         "', sha256: " + sha256_file(deb).hex() + R"(}]
release:
  source: .
  exclude: [mirror, docker]
  env: {API_TOKEN: PLANTED-4, INDEX: 'https://me:PLANTED-5@example.org/simple', PLAIN: kept}
  command: busybox env; echo ${#API_TOKEN} $PLAIN >said; )" +
                         ending + "\n  collect: [said]");
  };
  write("exit 1");
  const auto failed = fail({"build", "it.yaml", "--verbose"});
  CHECK_THAT(failed, Contains("API_TOKEN=***") && !Contains("PLANTED"));
  write("true");
  succeed({"build", "it.yaml"});
  CHECK(sh("tar xOf out/it-release.tar.zst it/said") == "9 kept\n");
  CHECK_THAT(read_file(folder / "it.lock"), Contains("loose_1_all.deb?ref=main\""));
  CHECK(
      sh(R"(rootsmith show it.yaml >out/shown; rootsmith plan it.yaml --graph >out/graph; zstd -qdk out/*.zst
    grep -rla PLANTED out store it.lock || true)")
          .empty());

  CHECK_THAT(fail({"reproduce", "out/it.manifest.json"}, 2), Contains("Set the variable API_TOKEN"));
  CHECK_THAT(sh("API_TOKEN=PLANTED-4 INDEX=any rootsmith reproduce out/it.manifest.json --only release"),
             Contains("identical  it-release"));
}

TEST_CASE_METHOD(Pipeline, "a credential that would be published is refused, and is not quoted") {
  const std::string section = GENERATE(
      "image: {cmd: [serve, --password, PLANTED]}", "image: {entrypoint: [serve, --api-key, PLANTED]}",
      "image: {cmd: [curl, -u, 'me:PLANTED', localhost]}",
      "image: {cmd: [curl, --user, 'me:PLANTED', localhost]}", "image: {env: {NPM_TOKEN: PLANTED}}",
      "image: {labels: {source: 'https://me:PLANTED@example.org/a.git'}}",
      "image: {cmd: [serve, --password=PLANTED]}", "image: {env: {DB_PASS: PLANTED, A: b}}",
      "image: {env: {PUBLISH_KEY: PLANTED}}", "image: {env: {GPG_PASS: PLANTED}}",
      "image: {env: {GPG_KEY: PLANTED}}", "image: {env: {SCCACHE_AUTH: PLANTED}}",
      "image: {env: {AWS_SECRET_ACCESS_KEY: /x8PLANTED/bPx+9}}", "image: {env: {DB_PASSWORD: $x8PLANTED}}",
      "image: {env: {DB_PASSWORD: <x8PLANTED}}", "image: {env: {A: 'http://PLANTED@example.org'}}",
      "image: {env: {A: 'http://me:a/PLANTED@example.org'}}", "  commands: ['curl -u me:PLANTED localhost']",
      "description: From https://example.org/a?private_token=PLANTED",
      "  commands: [\"curl -H 'Authorization: Bearer PLANTED' localhost\"]",
      "release: {source: ., collect: [a], command: GITHUB_TOKEN=PLANTED make}",
      "release: {source: ., collect: [a], command: make, test: 'echo PLANTED-1', env: {A_TOKEN: PLANTED-1}}");
  CAPTURE(section);
  write_spec("it", busybox_rootfs() + section);
  CHECK_THAT(fail({"check", "it.yaml"}, 2),
             Contains("it.yaml") && (Contains("credential") || Contains("secret")) && !Contains("PLANTED"));
}

TEST_CASE_METHOD(Pipeline, "a password that starts with a slash is not taken for a path") {
  const std::string password = GENERATE("/abc123", "/a1/abc123XyZ+9");
  write_spec("it", busybox_rootfs() + "image: {env: {DB_PASSWORD: " + password + "}}");
  CHECK_THAT(fail({"check", "it.yaml"}, 2), Contains("credential") && !Contains("abc123"));
}

TEST_CASE_METHOD(Pipeline, "what only looks like a credential is left alone") {
  write_spec(
      "it",
      busybox_rootfs() +
          R"(image: {env: {TOKENIZER: whitespace, USE_AUTH: 'true', SORT_KEY: name, DB_PASSWORD: /run/secrets/db,
  GPG_KEY: A035C8C19219BA821ECEA86B64E628F8D684696D, SSH_PUBLIC_KEY: AAAAC3NzaC1lZDI1, CACHE_KEY: v2-Linux-123,
  A_TOKEN: $OTHER, B_TOKEN: '${other}', TLS_KEY: /Data/Server.pem, JWT_KEY: /k8s/jwt, C_TOKEN: <yours>}}
release: {source: ., collect: [a], command: 'git clone ssh://git@example.org/a http://example.org:80/a@b https://$USER:$TOKEN@example.org/b; make TOKEN=$A SECRET=$lower'})");
  CHECK_THAT(succeed({"show", "it.yaml"}), Contains("whitespace") && Contains("/run/secrets/db"));
}

TEST_CASE_METHOD(Pipeline, "an empty value is a bad call") {
  write_plain_spec("it");
  const auto call =
      GENERATE(Strings{"audit", "--system", "", "/bin/true"}, Strings{"audit", "--glibc=", "/bin/true"},
               Strings{"audit", "--system", ",", "/bin/true"}, Strings{"build", "it.yaml", "--trust", ""},
               Strings{"build", "it.yaml", "--only", " "}, Strings{"lock", "it.yaml", "--update", ""},
               Strings{"push", "it.yaml", "localhost/a", "--sign", ""}, Strings{"build", "it.yaml", ""});
  CHECK_THAT(fail(call, 2), Contains("empty"));
  variables["ROOTSMITH_PUBLIC_MIRRORS"] = "";
  CHECK_THAT(fail({"build", "it.yaml"}, 2), Contains("ROOTSMITH_PUBLIC_MIRRORS is empty"));
}

}  // namespace
}  // namespace rootsmith::test
