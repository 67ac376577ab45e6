#include <atomic>

#include "base/base64.hpp"
#include "base/digest.hpp"
#include "pipeline.hpp"

namespace rootsmith::test {
namespace {

using Catch::Contains;

const std::string encoded_login = to_base64(registry_user + ":" + registry_password);

TEST_CASE_METHOD(Pipeline, "one tag gives each platform its own image, with its SBOM and provenance") {
  const DockerRegistry registry;
  for (const auto* name : {"amd64", "arm64", "armv6", "armv7"}) write_plain_spec(name, name);
  const auto digest = succeed({"push", "amd64.yaml", "arm64.yaml", "armv6.yaml", "armv7.yaml",
                               registry.host() + "/team/image:1", "--plain-http"});
  CHECK(sh(R"sh(image=docker://$1/team/image
    echo "sha256:$(skopeo inspect --tls-verify=false --raw "$image:1" | sha256sum | cut -c-64)"
    for platform in amd64/ arm64/v8 arm/v6 arm/v7; do
      skopeo --override-arch "${platform%/*}" --override-variant "${platform#*/}" copy -q --src-tls-verify=false "$image:1" oci:pulled:it
      rm -rf bundle; umoci raw unpack --rootless --image pulled:it bundle
      echo "$(<bundle/name) $(skopeo inspect --config --raw oci:pulled:it | jq -r '.variant // "-"' | sed s/v8/-/)"
    done
    own=$(skopeo inspect --raw oci:pulled:it | sha256sum | cut -c-64)
    skopeo inspect --tls-verify=false --raw "$image:sha256-$own" | jq -r '.manifests[] | "\(.artifactType) \(.digest)"' |
      while read -r type artifact; do
        skopeo inspect --tls-verify=false --raw "$image@$artifact" | jq -r --arg own "sha256:$own" '"\(.layers[0].mediaType) \(.subject.digest == $own)"'
      done)sh",
           {registry.host()}) == digest +
                                     "amd64 -\narm64 -\narmv6 v6\narmv7 v7\napplication/spdx+json "
                                     "true\napplication/vnd.in-toto+json true\n");

  const auto again = Json::parse(succeed({"push", "armv7.yaml", "armv6.yaml", "arm64.yaml", "amd64.yaml",
                                          registry.url("team/image:2"), "--json"}));
  CHECK(again["blobs_sent"] == 0);
  CHECK(again["digest"] == trim(digest));
  proves("registries", "Distribution");
}

TEST_CASE_METHOD(Pipeline, "after a change to one package, push sends only its layer") {
  const DockerRegistry registry;
  std::vector<Deb> debs;
  for (const std::string name : {"a", "b", "c", "d", "e", "f"})
    debs.push_back({.name = name, .files = {{"usr/" + name, name}}});
  publish(debs);
  write_spec("tiny", busybox_rootfs("a, b, c, d, e, f"));
  succeed({"push", "tiny.yaml", registry.url("team/image")});
  const auto before = registry.blobs_received();
  debs[0] = {.name = "a", .files = {{"usr/a", "newer"}}, .version = "2"};
  publish(debs);
  CHECK(succeed({"lock", "tiny.yaml", "--update"}) == "- rootfs:\n  - `a` 1 -> 2\n");
  // The five blobs are the changed layer, the package database's layer, the configuration, the SBOM and the
  // provenance.
  CHECK(Json::parse(succeed({"push", "tiny.yaml", registry.url("team/image"), "--json"}))["blobs_sent"] == 5);
  CHECK(registry.blobs_received() == before + 5);
}

TEST_CASE_METHOD(Pipeline, "push logs in over TLS with a private CA, and prints no secret") {
  const DockerRegistry registry(DockerRegistry::Access::tls_and_password);
  write_plain_spec("tiny");
  const Strings push{"push", "tiny.yaml", registry.host() + "/team/image"};
  const auto configure = [&](const Json& config) {
    write_file(folder / "docker/config.json", config.dump());
  };
  CHECK_THAT(fail(push), Contains("SSL_CERT_FILE"));
  variables["CURL_CA_BUNDLE"] = "";
  variables["SSL_CERT_FILE"] = registry.authority() / "ca.crt";
  CHECK_THAT(fail(push), Contains("401") && Contains("docker login"));
  configure({{"auths", {{registry.host(), {{"username", registry_user}, {"password", "wrong-secret"}}}}}});
  CHECK_THAT(fail(push), Contains("401") && !Contains("wrong-secret"));
  write_file(folder / "docker/config.json", R"({"auths": "unfinished-secret)");
  CHECK_THAT(fail(push), Contains("config.json") && !Contains("unfinished-secret"));

  configure({{"auths", {{"https://" + registry.host() + "/v1/", {{"auth", encoded_login}}}}}});
  const auto pushed = run(push);
  CHECK(pushed.status == 0);
  write_file(folder / "log", pushed.out + pushed.err);
  write_spec("derived", "image: {base: " + registry.host() + "/team/image}");
  succeed({"build", "derived.yaml"});
  CHECK(sh(R"(grep -rlF -e "$1" -e "$2" . || (($? == 1)))", {registry_password, encoded_login}) ==
        "./docker/config.json\n");
}

TEST_CASE_METHOD(Pipeline,
                 "push gets tokens with a credential helper, and a helper with no entry is anonymous") {
  const DockerRegistry registry(DockerRegistry::Access::token_server);
  write_plain_spec("tiny");
  const auto helper_says = [&](const std::string& answer, int status) {
    write_file(folder / "bin/docker-credential-test", "#!/bin/sh\n[ \"$1 $(cat)\" = 'get " + registry.host() +
                                                          "' ] || exit 9\necho " + shell_quote(answer) +
                                                          "\nexit " + std::to_string(status) + "\n");
    fs::permissions(folder / "bin/docker-credential-test", fs::perms(0755));
  };
  variables["PATH"] = (folder / "bin").string() + ":" + *environment("PATH");
  write_file(folder / "docker/config.json",
             Json{{"credsStore", "absent"}, {"credHelpers", {{registry.host(), "test"}}}}.dump());
  const Strings push{"push", "tiny.yaml", registry.url("team/image")};
  helper_says(Json{{"Username", registry_user}, {"Secret", registry_password}}.dump(), 0);
  const auto digest = succeed(push);
  helper_says(R"({"Username": "<token>", "Secret": "refresh"})", 0);
  CHECK(succeed(push) == digest);
  helper_says("locked-secret", 3);
  CHECK_THAT(fail(push), Contains("docker-credential-test failed") && !Contains("locked-secret"));

  helper_says("credentials not found in native keychain", 1);
  CHECK_THAT(fail(push), Contains("who may push"));
  write_spec("derived", "image: {base: '" + registry.url("team/image") + "'}");
  succeed({"build", "derived.yaml"});
  CHECK(pins("derived", "base").at(1) == "image=" + std::string(trim(digest)));
}

TEST_CASE_METHOD(Pipeline, "a push survives a relative Location with a query, and a dropped connection") {
  write_plain_spec("tiny");
  std::atomic<int> drops_left = 1;
  MemoryRegistry registry([&](const Server::Request& request) {
    const bool drop = request.method == "PUT" && drops_left-- > 0;
    return drop ? std::optional(Server::Reply{.hang_up = true}) : std::nullopt;
  });
  const auto digest = succeed({"push", "tiny.yaml", registry.reference()});
  const auto manifest = registry.get("latest").value();
  CHECK(digest == "sha256:" + sha256(manifest).hex() + "\n");
  const auto layers = Json::parse(manifest)["layers"];
  for (const auto& layer : layers) CHECK(registry.get(layer["digest"]).has_value());
  // A push sends no PATCH, so it cannot matter how a registry answers one.
  CHECK(std::ranges::count(registry.server().requests(), "PATCH", &Server::Request::method) == 0);

  const MemoryRegistry broken([](const Server::Request&) { return Server::Reply{.status = 503}; });
  CHECK_THAT(fail({"push", "tiny.yaml", broken.reference()}), Contains("503"));
  CHECK(broken.server().requests().size() == 4);
}

TEST_CASE_METHOD(Pipeline, "no Authorization header follows a blob or an upload to another origin") {
  MemoryRegistry storage;
  const MemoryRegistry front([&](const Server::Request& request) -> Server::Reply {
    if (request.header("authorization") != "Basic " + encoded_login)
      return {.status = 401, .headers = {"WWW-Authenticate: Basic realm=x"}};
    return {.status = 307, .headers = {"Location: " + storage.server().url() + request.path}};
  });
  write_file(folder / "docker/config.json",
             Json{{"auths", {{front.server().url(), {{"auth", encoded_login}}}}}}.dump());
  write_plain_spec("tiny");
  succeed({"push", "tiny.yaml", front.reference()});
  write_spec("derived", "image: {base: '" + front.reference() + "'}");
  succeed({"build", "derived.yaml"});
  CHECK(storage.server().count("/blobs/sha256:") > 0);
  for (const auto& request : storage.server().requests()) CHECK(request.header("authorization").empty());
}

TEST_CASE_METHOD(Pipeline, "push refuses a wrong call before it builds or sends anything") {
  const MemoryRegistry registry;
  write_plain_spec("one");
  write_plain_spec("two");
  CHECK_THAT(fail({"push", "one.yaml", "two.yaml", registry.reference()}, 2),
             Contains("one and two both run on"));
  CHECK_THAT(fail({"push", "one.yaml", "two.yaml"}, 2), Contains("not an image reference"));
  CHECK_THAT(fail({"push", "one.yaml"}, 2), Contains("too few"));
  CHECK_THAT(fail({"push", "one.yaml", "me:hunter2@127.0.0.1:1/a"}, 2), !Contains("hunter2"));
  CHECK_THAT(fail({"push", "one.yaml", registry.reference() + "@sha256:" + std::string(64, 'a')}, 2),
             Contains("not to a digest"));
  CHECK(registry.server().requests().empty());
}

TEST_CASE_METHOD(Pipeline, "podman picks each platform's image", "[.full]") {
  const DockerRegistry registry;
  for (const auto* name : {"amd64", "arm64"}) write_plain_spec(name, name);
  succeed({"push", "amd64.yaml", "arm64.yaml", registry.url("team/image")});
  CHECK(sh(R"(podman=(podman --root "$PWD/root" --runroot "$PWD/run" --storage-driver vfs)
    for arch in amd64 arm64; do
      id=$("${podman[@]}" pull -q --tls-verify=false --platform "linux/$arch" "$1/team/image")
      "${podman[@]}" image inspect --format '{{.Architecture}}' "$id"
    done)",
           {registry.host()}) == "amd64\narm64\n");
  proves("image readers", "podman");
}

}  // namespace
}  // namespace rootsmith::test
