#include "pipeline.hpp"

namespace rootsmith::test {
namespace {

using Catch::Contains;

TEST_CASE_METHOD(Pipeline,
                 "a shared cache spares an empty store its slow steps, and a damaged entry is built") {
  const DockerRegistry registry;
  const auto cache = registry.url("team/cache");
  publish({{.name = "a", .files = {{"usr/a", "a"}}}});
  const auto rootfs = busybox_rootfs("a") + "  commands: [echo slow >/made]\n";
  write_spec("one", rootfs);
  write_spec("two", rootfs + "image: {labels: {other: image}}");
  int stores = 0;
  const auto elsewhere = [&](Strings arguments) {
    append(arguments, {"--cache", "store" + std::to_string(++stores), "--cache-from", cache});
    const auto result = run(arguments);
    INFO(result.err);
    REQUIRE(result.status == 0);
    return result;
  };
  const auto matrix = [&] {
    return Json::parse(elsewhere({"plan", "one.yaml", "two.yaml", "--json"}).out)["matrix"]["include"];
  };
  CHECK(
      matrix()[0] ==
      Json::parse(
          R"({"name": "one", "spec": "one.yaml", "platform": "linux/amd64", "to_build": ["one: rootfs command 1"]})"));

  succeed({"build", "one.yaml", "--cache-to", cache});
  CHECK(matrix() ==
        Json::parse(R"([{"name": "two", "spec": "two.yaml", "platform": "linux/amd64", "to_build": []}])"));
  const auto fetched = server.count(".deb");
  CHECK_THAT(elsewhere({"build", "one.yaml", "-o", "pulled"}).err, Contains("pulled") && !Contains("start "));
  CHECK(server.count(".deb") == fetched);
  CHECK(sh("diff -r out pulled").empty());
  CHECK(sh("rootsmith build one.yaml --offline -o later --cache store$1 2>&1 >/dev/null; diff -r out later",
           {std::to_string(stores)})
            .empty());
  CHECK_THAT(elsewhere({"build", "two.yaml", "-o", "other"}).err,
             Contains("pulled two: rootfs command 1") && !Contains("start "));

  const auto archives =
      split(sh(R"(for tag in $(skopeo list-tags --tls-verify=false "docker://$1" | jq -r '.Tags[]'); do
      skopeo inspect --tls-verify=false --raw "docker://$1:$tag" | jq -r '.layers[0].digest'
    done)",
               {registry.host() + "/team/cache"}),
            '\n');
  for (std::size_t i = 0; i < archives.size(); ++i) {
    const auto file = registry.blob_file(archives[i]);
    if (i % 2 == 0) {
      write_file(file, std::string(fs::file_size(file), 'x'));
    } else {
      fs::remove(file);
    }
  }
  CHECK_THAT(elsewhere({"build", "one.yaml", "-o", "mended"}).err,
             Contains("is damaged") && Contains("start  one: rootfs command 1"));
  CHECK(sh("diff -r out mended").empty());
}

TEST_CASE_METHOD(Pipeline, "--rebuild compares with what was pulled") {
  const MemoryRegistry registry;
  write_spec("it", busybox_rootfs() + "  commands: [busybox cat /proc/sys/kernel/random/uuid >/chance]");
  succeed({"build", "it.yaml", "--cache-to", registry.reference()});
  succeed({"build", "it.yaml", "--cache", "second", "--cache-from", registry.reference()});
  CHECK_THAT(fail({"build", "it.yaml", "--cache", "second", "--rebuild"}),
             Contains("other bytes than the shared cache had"));
  CHECK_THAT(
      fail({"build", "it.yaml", "--cache", "third", "--cache-from", registry.reference(), "--rebuild"}),
      Contains("other bytes than the shared cache had"));
}

TEST_CASE_METHOD(Pipeline,
                 "an entry with another tree is refused and replaced, and a dead cache is passed over") {
  MemoryRegistry registry;
  write_plain_spec("tiny");
  const auto build = [&](const std::string& name, const std::string& from) {
    const auto result = run({"build", "tiny.yaml", "--cache", name + "-store", "-o", name, "--cache-from",
                             from, "--cache-to", registry.reference()});
    CHECK(result.status == 0);
    CHECK(sh("diff -r first $1", {name}).empty());
    return result.err;
  };
  build("first", registry.reference());
  for (const auto& request : registry.server().requests()) {
    if (request.method != "PUT" || request.path.find("/step-") == std::string::npos) continue;
    auto entry = Json::parse(request.body);
    entry["annotations"]["rootsmith.tree"] = "sha256:" + std::string(64, '0');
    registry.put(entry.dump(), fs::path(request.path).filename());
  }
  CHECK_THAT(build("second", registry.reference()), Contains("another tree") && !Contains("pulled"));
  CHECK_THAT(build("third", registry.reference()), Contains("pulled") && !Contains("damaged"));

  const MemoryRegistry closed([](const Server::Request&) { return Server::Reply{.status = 403}; });
  CHECK_THAT(build("fourth", closed.reference()), Contains("going on without"));
  CHECK_THAT(fail({"build", "tiny.yaml", "--cache-to", closed.reference()}),
             Contains("403") && !Contains("done "));
  CHECK_THAT(fail({"build", "tiny.yaml", "--cache-from", closed.reference() + ":tag"}, 2),
             Contains("whole repository"));
}

}  // namespace
}  // namespace rootsmith::test
