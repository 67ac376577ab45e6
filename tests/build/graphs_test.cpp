#include <fmt/format.h>

// tests/graphs has a file for each graph, with a line for each step. ROOTSMITH_RENEW_GRAPHS=1 writes them
// anew. A line's digest covers the step and all that it is made from, so `git diff` then shows what a change
// rebuilds.
#include <catch2/catch.hpp>

#include "action/graph_json.hpp"
#include "build/recorded.hpp"
#include "spec/shipped.hpp"
#include "support/programs.hpp"
#include "support/shipped_builds.hpp"

namespace rootsmith::build {
namespace {

const fs::path golden_folder = ROOTSMITH_SOURCE_DIR "/tests/graphs";

// The steps of a group, such as a set's packages, share a line. A command's line has a '$'.
std::string summary_of(const action::Graph& graph) {
  std::map<std::string, std::string> digests;
  std::map<std::string, std::set<std::string>> lines;
  auto json = to_json(graph);
  for (auto& action : json["actions"]) {
    const std::string name = action["name"];
    const auto label = action.value("group", name);
    // This field holds a library's version or a digest of the audit's source, so it would make the summary
    // unstable.
    if (action.contains("builtin")) action["builtin"].erase("implementation");
    for (auto& input : action["inputs"]) input = digests.at(input);
    for (const auto* unhashed : {"name", "group", "after", "tools", "section"}) action.erase(unhashed);
    digests[name] = sha256(action.dump()).hex();
    lines[(action.contains("command") ? "$ " : "  ") + label.substr(label.find(": ") + 2)].insert(
        digests[name]);
  }
  std::string text;
  for (const auto& [label, all] : lines)
    text += fmt::format("{:.10} {}\n", sha256(join({all.begin(), all.end()}, "")).hex(), label);
  return text;
}

void check_pinned(const std::string& name, const action::Graph& graph) {
  const auto file = golden_folder / (name + ".txt");
  const auto summary = summary_of(graph);
  if (std::getenv("ROOTSMITH_RENEW_GRAPHS") != nullptr) write_file(file, summary);
  const auto pinned = fs::exists(file) ? read_file(file) : "";
  Strings changed;
  for (const auto& [one, other, sign] :
       {std::tuple(&summary, &pinned, "+"), std::tuple(&pinned, &summary, "-")}) {
    for (const auto& line : split(*one, '\n')) {
      if (other->find(line + "\n") == std::string::npos) changed.push_back(sign + line);
    }
  }
  INFO(file.string() << " differs. If that is meant, run this with ROOTSMITH_RENEW_GRAPHS=1.");
  CHECK(join(changed, "\n").empty());
  if (!changed.empty()) WARN(join(changed, "\n"));
}

void check_spec(const std::string& address, const std::string& folder) {
  for (const auto& spec : spec::load_all(address)) {
    const bool is_locked = !spec.is_target_name && fs::exists(spec.lock_file);
    const auto lock = is_locked ? packages::read_current_lock(spec) : test::stand_in_lock(spec);
    const auto name = spec.is_target_name ? replace_all(replace_all(address, "/", "-"), ":", "-") : spec.name;
    check_pinned(folder + "/" + name, plan::plan_build(spec, lock, {}, {}).graph);
  }
}

TEST_CASE("the graph of each shipped spec is the pinned one") {
  for (const auto& file : spec::shipped_specs()) check_spec(file.stem(), "shipped");
}

TEST_CASE("the graphs of some names, and of specs with every kind of tool, are the pinned ones") {
  for (const auto* name :
       {"armv5-linux-gnueabi.2.36", "armv6-linux-gnueabihf.2.13", "ppc64-linux-gnu.2.17",
        "aarch64-linux-gnu.2.17", "aarch64-linux-gnu.2.17:clang", "aarch64-linux-musl",
        "armv7-linux-gnueabihf.2.13", "armv7-linux-gnueabihf.2.13:gcc", "armv6-linux-musleabihf",
        "i686-linux-gnu.2.12", "loongarch64-linux-gnu", "riscv64-linux-gnu.2.31", "s390x-linux-musl:gcc",
        "x86_64-linux-musl:clang-22", "rhel9/x86_64", "alpine3.20/aarch64"})
    check_spec(name, "names");
  check_spec((golden_folder / "tools.yaml").string(), "tools");
}

TEST_CASE("the graph of each released manifest is the pinned one") {
  for (const std::string release : {"0.1.0", "10f665f"}) {
    const TempDir folder;
    test::shell(R"(tar xf "$1" ./old)", folder.path(),
                {ROOTSMITH_SOURCE_DIR "/tests/released/" + release + ".tar.zst"});
    store::Store store(folder / "store");
    for (const auto& item : fs::directory_iterator(folder / "old")) {
      if (item.path().extension() == ".json")
        check_pinned(release + "/" + item.path().stem().stem().string(),
                     read_recorded(item, {}, store).graph);
    }
  }
}

}  // namespace
}  // namespace rootsmith::build
