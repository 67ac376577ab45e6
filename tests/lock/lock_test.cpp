#include "lock/lock.hpp"

#include <catch2/catch.hpp>

#include "lock/changes.hpp"
#include "support/failures.hpp"

namespace rootsmith::test {
namespace {

lock::Package locked(const std::string& name, const std::string& version) {
  return {.name = name,
          .version = version,
          .architecture = "armhf",
          .download = {.mirror = "debian",
                       .path = "pool/" + name,
                       .sha256 = sha256(name + version),
                       .size = 1000,
                       .date = "2025-01-31"}};
}

lock::Lock lock_of(const std::vector<lock::Package>& packages) {
  return {{{"sysroot", {sha256("request"), packages, {"deb debian bookworm armv7"}}}}};
}

TEST_CASE("a lock reads back as it was written, with a line for each package") {
  auto lock = lock_of({locked("a", "1:2~b"), locked("b", "2.40")});
  const auto lines = split(lock::serialize(lock), '\n').size();
  lock.sections["sysroot"].packages.push_back({.format = lock::Format::conda,
                                               .name = "c",
                                               .license = "\"Fő\"\n\\",
                                               .download = {.url = "https://h/c"}});
  CHECK(split(lock::serialize(lock), '\n').size() == lines + 1);
  lock.sections["empty"] = {};
  CHECK(lock::parse(lock::serialize(lock), "x.lock") == lock);
  CHECK(lock::parse("\xEF\xBB\xBF" + replace_all(lock::serialize(lock), "\n", "\r\n"), "x.lock") == lock);
}

TEST_CASE("a damaged lock is refused with its file and the cause") {
  const auto text = lock::serialize(lock_of({locked("a", "1")}));
  const auto refusal = [](const std::string& damaged) {
    return failure_of([&] { lock::parse(damaged, "x.lock"); });
  };
  const auto edited = [&](const char* from, const char* to) { return refusal(replace_all(text, from, to)); };
  using Catch::Contains;
  CHECK_THAT(edited("  \"sections", "<<<<<<< HEAD\n  \"sections"),
             Contains("x.lock:3:") && Contains("merge conflict"));
  CHECK_THAT(edited("\"size\": ", "\"size\" "), Contains("x.lock:8:") && Contains("not valid JSON"));
  CHECK_THAT(edited("\"schema\": 1", "\"schema\": 2"), Contains("schema 2") && Contains("Upgrade"));
  CHECK_THAT(edited("\"deb\",", "\"apk\","), Contains("package 'a': unknown format 'apk'"));
  CHECK_THAT(edited("\"sha256\": \"", "\"sha256\": \"0"), Contains("package 'a'"));
  CHECK_THAT(edited("\"path\"", "\"place\""), Contains("needs a mirror and a path"));
  for (std::size_t size = 0; size + 1 < text.size(); size += 7) {
    CHECK_THAT(refusal(text.substr(0, size)), Contains("the lock is damaged"));
  }
}

TEST_CASE("the changes between two locks name each package that moved") {
  const auto before = lock_of({locked("gone", "1"), locked("moved", "1"), locked("same", "1")});
  const auto after = lock_of({locked("moved", "2"), locked("new", "3"), locked("same", "1")});
  CHECK(lock::describe_changes(before, after) ==
        "- sysroot:\n  - removed `gone` 1\n  - `moved` 1 -> 2\n  - added `new` 3\n");
  CHECK(lock::describe_changes({}, after) == "- sysroot: new, 3 packages, 3.0 kB\n");
  CHECK(lock::describe_changes(after, after).empty());
}

}  // namespace
}  // namespace rootsmith::test
