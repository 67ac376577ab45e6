#include <atomic>

#include "base/base64.hpp"
#include "pipeline.hpp"

// These cases imitate what hosted registries and mirrors do, but docker-registry does not.
namespace rootsmith::test {
namespace {

using Catch::Contains;
using Answer = std::optional<Server::Reply>;

bool puts_manifest(const Server::Request& request) {
  return request.method == "PUT" && request.path.find("/manifests/") != std::string::npos;
}

TEST_CASE_METHOD(Pipeline, "a busy mirror or registry is waited for, within a bound") {
  write_spec("it", busybox_rootfs("a") + "  commands: [echo a >/a]");
  publish({{.name = "a", .files = {{"usr/a", "a"}}}});
  using Clock = std::chrono::steady_clock;
  std::atomic<Clock::time_point> opens = Clock::time_point();
  std::atomic<int> refusals = 0;
  const auto busy = [&](const Server::Request&) -> Answer {
    if (opens.load() == Clock::time_point()) opens = Clock::now() + std::chrono::seconds(3);
    if (Clock::now() >= opens.load()) return std::nullopt;
    ++refusals;
    return Server::Reply{.status = 429, .headers = {"Retry-After: 3"}};
  };
  const Server slow(Server::Handler{
      [&](const Server::Request& request) { return busy(request).value_or(Server::file(request, mirror)); }});
  const MemoryRegistry registry(busy);
  variables["ROOTSMITH_MIRROR_TEST"] = slow.url();
  succeed({"build", "it.yaml", "--cache-to", registry.reference()});
  CHECK(refusals == 1);
  opens = Clock::time_point();
  CHECK_THAT(run({"build", "it.yaml", "--cache", "other", "--cache-from", registry.reference()}).err,
             Contains("pulled") && !Contains("start"));

  const MemoryRegistry closed(
      [](const auto&) { return Server::Reply{.status = 429, .headers = {"Retry-After: 3600"}}; });
  CHECK_THAT(fail({"push", "it.yaml", closed.reference()}),
             Contains("asks to wait 3600s") && Contains("busy"));
  CHECK(closed.server().requests().size() == 1);
}

TEST_CASE_METHOD(Pipeline, "a push succeeds when the answer to a blob that was taken is lost") {
  write_plain_spec("tiny");
  // The 404 is what a registry answers when libcurl sends the request again.
  const auto lost = GENERATE(Server::Reply{.hang_up = true}, Server::Reply{.status = 404});
  std::atomic<bool> once = true;
  std::optional<MemoryRegistry> registry;
  registry.emplace([&](const Server::Request& request) -> Answer {
    if (request.method != "PUT" || !once.exchange(false)) return std::nullopt;
    registry->put(request.body);
    return lost;
  });
  const auto pushed = Json::parse(succeed({"push", "tiny.yaml", registry->reference(), "--json"}));
  CHECK(registry->get("latest").has_value());
  CHECK(pushed["blobs_sent"] == registry->server().count("digest="));
}

TEST_CASE_METHOD(
    Pipeline,
    "a registry that takes only listed types holds images and a cache, and never costs the outputs") {
  write_spec("it", busybox_rootfs() + "  commands: [echo a >/a]");
  Strings listed{"application/vnd.oci.image.config.v1+json", "application/vnd.oci.empty.v1+json",
                 "text/spdx+json"};
  MemoryRegistry registry([&](const Server::Request& request) -> Answer {
    if (!puts_manifest(request)) return std::nullopt;
    for (const auto* place : {"/artifactType", "/config/mediaType"}) {
      const auto type = Json::parse(request.body).value(Json::json_pointer(place), "");
      if (!type.empty() && std::ranges::count(listed, type) == 0)
        return Server::Reply{
            400,
            R"({"errors": [{"code": "MANIFEST_INVALID", "detail": "unknown media type: )" + type + "\"}]}"};
    }
    return std::nullopt;
  });
  succeed({"build", "it.yaml", "--cache-to", registry.reference()});
  CHECK_THAT(run({"build", "it.yaml", "--cache", "other", "--cache-from", registry.reference()}).err,
             !Contains("start"));
  const auto digest = std::string(trim(succeed({"push", "it.yaml", registry.reference()})));
  CHECK(registry.get("latest") == registry.get(digest));
  const auto attached = Json::parse(registry.get(replace_all(digest, ":", "-")).value())["manifests"];
  CHECK(attached.size() == 2);
  CHECK(attached[0]["artifactType"] == "text/spdx+json");

  listed.clear();
  write_plain_spec("new");
  const auto built = run({"build", "new.yaml", "--cache-to", registry.reference()});
  CHECK(built.status == 0);
  CHECK_THAT(built.err, Contains("unknown media type"));
  CHECK(fs::exists(folder / "out/new-image.tar"));
  CHECK_THAT(fail({"push", "new.yaml", registry.reference()}), Contains("unknown media type"));
}

TEST_CASE_METHOD(Pipeline, "a challenge with no scope, a 403 for an old token and podman's login all work") {
  write_plain_spec("tiny");
  const auto login = to_base64("me:secret");
  std::atomic<int> clock = 0;
  const Server tokens(Server::Handler([&](const Server::Request& request) {
    const bool may = request.header("authorization") == "Basic " + login &&
                     request.path.find("&scope=repository:team/image:pull") != std::string::npos;
    return Server::Reply{
        may ? 200 : 401,
        Json{{"token", std::to_string(clock) + (request.path.ends_with(",push") ? " writes" : "")}}.dump()};
  }));
  const MemoryRegistry registry([&](const Server::Request& request) -> Answer {
    const auto given = split(request.header("authorization"), ' ');
    if (given.size() < (request.method == "GET" || request.method == "HEAD" ? 2 : 3))
      return Server::Reply{.status = 401,
                           .headers = {"WWW-Authenticate: Bearer realm=\"" + tokens.url() + "/token\""}};
    if (given[1] != std::to_string(clock)) return Server::Reply{.status = 403};
    if (puts_manifest(request)) ++clock;
    return std::nullopt;
  });
  variables["XDG_RUNTIME_DIR"] = folder / "run";
  write_file(folder / GENERATE("run/containers/auth.json", "containers/auth.json"),
             Json{{"auths", {{registry.server().url().substr(7), {{"auth", login}}}}}}.dump());
  succeed({"push", "tiny.yaml", registry.reference()});
  CHECK(clock > 3);
}

TEST_CASE_METHOD(Pipeline,
                 "immutable tags take the same push twice, and an archive goes under several tags") {
  write_plain_spec("tiny");
  write_plain_spec("other", "arm64");
  std::optional<MemoryRegistry> registry;
  registry.emplace([&](const Server::Request& request) -> Answer {
    const std::string name = fs::path(request.path).filename();
    if (!puts_manifest(request) || name.starts_with("sha256:") || !registry->get(name)) return std::nullopt;
    return Server::Reply{400, R"({"errors": [{"code": "TAG_INVALID", "message": "the tag is immutable"}]})"};
  });
  const auto reference = registry->reference();
  const auto digest = succeed({"push", "tiny.yaml", reference + ":1"});
  CHECK(succeed({"push", "tiny.yaml", reference + ":1"}) == digest);
  CHECK_THAT(fail({"push", "other.yaml", reference + ":1"}), Contains("immutable"));

  // A full build's SBOM also lists the rootfs tarball, so pushing it would change the image's list of
  // referrers.
  succeed({"build", "tiny.yaml", "other.yaml"});
  const auto pushed =
      run({"push", "out/tiny-image.tar", reference, "--tag", "2", "--tag", "3", "--cache", "empty"});
  CHECK(pushed.out == digest);
  CHECK_THAT(pushed.err, Contains("cannot change") && !Contains("goes without"));
  CHECK(registry->get("2") == registry->get("1"));
  CHECK(registry->get("3") == registry->get("1"));
  CHECK(!registry->get("latest"));
  CHECK(succeed({"push", "out/tiny-image.tar", "out/other-image.tar", reference + ":4"}) ==
        succeed({"push", "tiny.yaml", "other.yaml", reference + ":5"}));
  sh("tar cf not-image.tar tiny.yaml");
  CHECK_THAT(fail({"push", "not-image.tar", reference}), Contains("not-image.tar: it is not an OCI archive"));
}

}  // namespace
}  // namespace rootsmith::test
