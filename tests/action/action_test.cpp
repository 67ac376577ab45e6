#include <catch2/catch.hpp>

#include "action/graph_json.hpp"
#include "action/key.hpp"
#include "base/error.hpp"

namespace rootsmith::action {
namespace {

StepPtr shared(Step step) { return std::make_shared<const Step>(std::move(step)); }

Command sample_command() {
  return {.platform = "x",
          .root = {{"0", "at", "from"}},
          .files = {{"recipe/a", "text"}, {"b", "\xff"}},
          .mounts = {{"out", "1"}},
          .emulation = Emulation{"2", "qemu", "arm", 40, false, "arm1176"},
          .arguments = {"a", "b"},
          .environment = {{"A", "b"}},
          .result = "out"};
}

// These count a struct's members, so that a test below fails until it varies a newly added member.
struct Anything {
  template <typename Type>
  operator Type() const;
};

template <typename Struct, typename... Members>
constexpr std::size_t member_count() {
  if constexpr (requires { Struct{Members()..., Anything()}; }) {
    return member_count<Struct, Members..., Anything>();
  } else {
    return sizeof...(Members);
  }
}

template <typename Value>
using Changes = std::vector<void (*)(Value&)>;

// Each change alters one member. The original and every changed value must all have different keys.
template <typename Value>
void check_moves(const Value& original, const Changes<Value>& changes,
                 const std::function<Action(const Value&)>& action_of) {
  CHECK(changes.size() == member_count<Value>());
  std::set<Digest> keys{key_of(describe(action_of(original), {}))};
  for (const auto change : changes) {
    auto changed = original;
    change(changed);
    INFO("change " << keys.size());
    CHECK(keys.insert(key_of(describe(action_of(changed), {}))).second);
  }
}

template <typename Value, typename Put>
auto in_command(Put put) {
  return [put](const Value& value) {
    auto command = sample_command();
    put(command, value);
    return Action{command};
  };
}

TEST_CASE("every field of a command moves its key") {
  check_moves<Command>(
      sample_command(),
      {[](auto& it) { ++it.sandbox; }, [](auto& it) { it.platform = "y"; }, [](auto& it) { it.root.clear(); },
       [](auto& it) { it.files["b"] = "\xfe"; }, [](auto& it) { it.mounts.clear(); },
       [](auto& it) { it.emulation.reset(); }, [](auto& it) { it.as_root = true; },
       [](auto& it) { it.workdir = "/a"; }, [](auto& it) { it.arguments = {"a b"}; },
       [](auto& it) { it.environment["A"] = "c"; }, [](auto& it) { it.environment_input = "0"; },
       [](auto& it) { it.result = ""; }, [](auto& it) { it.collect = {"a"}; },
       [](auto& it) { it.keeps_names = true; }, [](auto& it) { it.volatile_files = {"a"}; },
       [](auto& it) { it.keeps_attributes = true; }, [](auto& it) { it.keeps_modes = true; },
       [](auto& it) { it.side_result = "a"; }},
      [](const Command& command) { return Action{command}; });
  check_moves<Part>(
      {}, {[](auto& it) { it.input = "a"; }, [](auto& it) { it.at = "a"; }, [](auto& it) { it.from = "a"; }},
      in_command<Part>([](auto& command, const auto& part) { command.root = {part}; }));
  check_moves<Mount>({},
                     {[](auto& it) { it.at = "a"; }, [](auto& it) { it.input = "a"; },
                      [](auto& it) { it.writable = false; }},
                     in_command<Mount>([](auto& command, const auto& mount) { command.mounts = {mount}; }));
  check_moves<Emulation>(
      {},
      {[](auto& it) { it.input = "a"; }, [](auto& it) { it.program = "a"; }, [](auto& it) { it.name = "a"; },
       [](auto& it) { it.elf_machine = 1; }, [](auto& it) { it.big_endian = true; },
       [](auto& it) { it.cpu = "a"; }, [](auto& it) { it.launcher = "a"; }, [](auto& it) { it.magic = "a"; },
       [](auto& it) { it.mask = "a"; }},
      in_command<Emulation>([](auto& command, const auto& emulation) { command.emulation = emulation; }));
}

TEST_CASE("every field of a built-in moves its key") {
  check_moves<Builtin>({},
                       {[](auto& it) { it.name = "a"; }, [](auto& it) { ++it.revision; },
                        [](auto& it) {
                          it.parameters = {{"a", 1}};
                        },
                        [](auto& it) { it.implementation = "a"; }},
                       [](const Builtin& builtin) { return Action{builtin}; });
}

TEST_CASE("inputs and downloads move a key by their content, and not by where they come from") {
  CHECK(member_count<Action>() == 3);
  const auto key = [](const InputDigests& inputs, const Download& download) {
    return key_of(describe({.downloads = {download}}, inputs));
  };
  const auto first = key({{"a", sha256("1")}}, {.url = "here"});
  CHECK(key({{"a", sha256("1")}}, {.url = "there"}) == first);
  CHECK(key({{"a", sha256("2")}}, {}) != first);
  CHECK(key({{"b", sha256("1")}}, {}) != first);
  CHECK(key({{"a", sha256("1")}}, {.sha256 = sha256("x")}) != first);
}

Graph sample_graph() {
  const auto pinned = [](const std::string& name) {
    return shared(
        {.name = name,
         .action = {Builtin{"unpack"},
                    {},
                    {{.mirror = "m", .path = name, .sha256 = sha256(name), .size = 3, .date = "2026-01-01"}}},
         .section = name,
         .transient = true});
  };
  const auto check = shared({.name = "check", .action = {Builtin{"audit"}, {{"files", pinned("checker")}}}});
  const auto made =
      shared({.name = "made",
              .group = "all",
              .action = {sample_command(), {{"0", pinned("compiler")}, {"1", pinned("source")}}},
              .after = {check},
              .tools = {"0"}});
  return {{{OutputKind::library, "library-z", "z.tar", made, check, {check}}}, {{"report", check}}};
}

TEST_CASE("a graph is read back as it was written") {
  const auto graph = sample_graph();
  const auto json = Json::parse(pretty(to_json(graph)));
  const auto again = graph_from_json(json);
  CHECK(to_json(again) == json);
  CHECK(*again.outputs.at(0).step->command() == sample_command());
  CHECK(again.outputs[0].step->action.inputs.at("1")->action ==
        graph.outputs[0].step->action.inputs.at("1")->action);
  CHECK(roles_in(again.outputs[0]) == Roles{{"checker", {{sha256("checker"), Role::tool}}},
                                            {"compiler", {{sha256("compiler"), Role::tool}}},
                                            {"source", {{sha256("source"), Role::content}}}});
}

TEST_CASE("a graph with a cycle, a twin or an altered script is refused") {
  auto json = to_json(sample_graph());
  SECTION("cycle") { json["actions"][0]["inputs"]["a"] = "made"; }
  SECTION("twin") { json["actions"].push_back(json["actions"][0]); }
  SECTION("script") { json["texts"][sha256("text").hex()]["text"] = "other"; }
  CHECK_THROWS_AS(graph_from_json(json), Error);
}

TEST_CASE("a change is named by its field") {
  auto other = sample_command();
  other.files["recipe/a"] = "more";
  other.arguments.emplace_back("c");
  CHECK(changed_fields(describe({sample_command()}, {{"0", sha256("")}}),
                       describe({other}, {{"0", sha256("1")}})) ==
        std::set<std::string>{"arguments", "files/recipe/a", "inputs/0"});
}

}  // namespace
}  // namespace rootsmith::action
