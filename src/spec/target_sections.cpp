#include "spec/target_sections.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "spec/target_name.hpp"
#include "target/name.hpp"
#include "yaml/suggest.hpp"

namespace rootsmith::spec {
namespace {

template <typename Read>
auto read_at(const Value& value, const std::string& path, const Read& read) {
  try {
    return read();
  } catch (const UsageError& error) {
    throw value.where.error(path + ": " + error.what(), error.remedy());
  }
}

target::Target parse_at(const Value& value, const std::string& path, const target::Table& targets) {
  return read_at(value, path,
                 [&] { return target::Name::require(value.text, targets).with_machine(targets).target; });
}

// A target's name may say more than a triple does, such as the glibc. This moves those parts into their own
// keys.
void spell_out_triple(Value& section, const std::vector<fs::path>& folders, const target::Table& targets) {
  const auto typed = section["triple"];
  std::optional<target::Systems> own;
  if (!folders.empty()) own.emplace(folders, targets);
  const auto name = read_at(typed, "target.triple", [&] {
    return target::Name::require(typed.text, targets, own ? &*own : nullptr).with_machine(targets);
  });
  section.find("triple")->text = name.target.triple;
  const auto say = [&](const std::string& key, const std::string& text) {
    const auto& given = section[key];
    if (text.empty() || given.text == text) return;
    if (given) {
      throw typed.where.error(fmt::format("target.triple: '{}' means the {} {}, and {} says {}", typed.text,
                                          key, text, given.where.text(), given.text),
                              fmt::format("Use a plain triple, or set '{}: null'.", key));
    }
    section.items.push_back({.kind = Value::Kind::text, .key = key, .where = typed.where, .text = text});
  };
  if (has_level(*name.target.architecture, name.target.cpu)) say("cpu", name.target.cpu);
  say("fpu", name.target.fpu);
  say("glibc", name.target.glibc);
  if (name.system == nullptr || std::ranges::count(section["systems"].texts(), name.system_entry()) > 0)
    return;
  if (!section["systems"])
    section.items.push_back({.kind = Value::Kind::list, .key = "systems", .where = typed.where});
  section.find("systems")->items.push_back(
      {.kind = Value::Kind::text, .where = typed.where, .text = name.system_entry()});
}

Value* find_below(Value& root, const char* section, const char* key) {
  return root[section] ? root.find(section)->find(key) : nullptr;
}

void check_known(const Value& value, const std::string& word, const Strings& known,
                 const target::Architecture& architecture) {
  if (std::ranges::count(known, word) > 0) return;
  throw value.where.error(
      fmt::format("target.{}: '{}' is not known for {}", value.key, word, architecture.name),
      known.empty() ? "Remove it; null removes an inherited value." : yaml::suggest(word, known));
}

// As "armv8.2-a+fp16+nocrypto".
void check_cpu(const Value& cpu, const target::Architecture& architecture) {
  const auto word_at = [&](std::size_t start) {
    return cpu.text.substr(start, cpu.text.find('+', start) - start);
  };
  check_known(cpu, word_at(0), architecture.cpu_levels, architecture);
  for (auto plus = cpu.text.find('+'); plus != std::string::npos; plus = cpu.text.find('+', plus + 1)) {
    const auto feature = word_at(plus + 1);
    check_known(cpu, feature.substr(feature.starts_with("no") ? 2 : 0), architecture.cpu_features,
                architecture);
  }
}

// A system may do with less than the architecture's oldest CPU, and toolchains cannot.
std::string least_cpu(const std::vector<target::Target>& ports, const Strings& levels) {
  auto least = levels.end();
  for (const auto& port : ports) {
    const auto level = std::ranges::find(levels, port.cpu.substr(0, port.cpu.find('+')));
    least = std::min(least, level == levels.end() ? levels.begin() : level);
  }
  return *least;
}

target::System system_at(const Value& name, const target::Systems& known, const target::Table& targets,
                         const target::Target& target) {
  return read_at(name, "target.systems", [&] {
    const auto read = target::Name::of_system(split_compiler(name.text).first, targets, known);
    require_port(*read.system, *target.architecture);
    auto system = read.named_ports();
    if (system.platform_for(*target.architecture) == nullptr) {
      throw UsageError(fmt::format("'{}' is for {}, and the target is {}", name.text,
                                   read.target.architecture->name, target.architecture->name),
                       "Write " + system.name + ", with no machine.");
    }
    return system;
  });
}

}  // namespace

std::vector<fs::path> folders_in(const Value& list) {
  std::vector<fs::path> folders;
  for (const auto& item : list.items) {
    if (!fs::is_directory(item.file))
      throw item.where.error(fmt::format("{}: '{}' is not a folder", list.key, item.text),
                             "Name the folder above it.");
    folders.push_back(item.file);
  }
  return folders;
}

bool has_level(const target::Architecture& architecture, const std::string& cpu) {
  return std::ranges::count(architecture.cpu_levels, cpu.substr(0, cpu.find('+'))) > 0;
}

std::vector<target::System> read_systems(const Value& root, const target::Table& targets,
                                         target::Target& target) {
  const auto& section = root["target"];
  const target::Systems known(folders_in(root["systems"]), targets);
  std::vector<target::System> systems;
  std::vector<target::Target> ports;
  for (const auto& name : section["systems"].items) {
    const auto& system = systems.emplace_back(system_at(name, known, targets, target));
    const auto& port = ports.emplace_back(system.platform_for(*target.architecture)->target);
    if (!section["cpu"] && target::is_for_older_cpus(*port.architecture, *target.architecture)) {
      throw name.where.error(
          fmt::format("target.systems: {} is for {}, where programs for {} do not run", system.name,
                      port.architecture->name, target.architecture->name),
          fmt::format("Set target.triple to {}, or write {}/{} to leave out the older machines.",
                      port.architecture->short_triple(), system.name, target.architecture->name));
    }
    if (!target.glibc.empty() && compare_versions(target.glibc, port.glibc) <= 0) continue;
    if (section["glibc"]) {
      throw name.where.error(fmt::format("target.systems: {} has glibc {}, and target.glibc is {}",
                                         system.name, port.glibc, target.glibc),
                             fmt::format("Start from 'extends: {}/{}', or lower target.glibc.", system.name,
                                         target.architecture->name));
    }
    target.glibc = port.glibc;
  }
  if (!section["cpu"] && !ports.empty()) target.cpu = least_cpu(ports, target.architecture->cpu_levels);
  return systems;
}

void normalize_architectures(Value& root, const target::Table& targets) {
  if (root["target"]["triple"]) spell_out_triple(*root.find("target"), folders_in(root["systems"]), targets);
  for (const auto* key : {"builder", "host"}) {
    if (auto* machine = root.find(key)) machine->text = parse_at(*machine, key, targets).triple;
  }
  if (auto* name = find_below(root, "rootfs", "arch")) {
    // Debian's name, unless that stands for another architecture: Raspbian's ARMv6 is "armhf" too.
    const auto* row = parse_at(*name, "rootfs.arch", targets).architecture;
    name->text = targets.find(row->debian) == row ? row->debian : row->port_name();
  }
}

target::Target read_target(const Value& section, const target::Table& targets) {
  auto target = targets.parse(section["triple"].text);
  const auto& architecture = *target.architecture;
  if (const auto& fpu = section["fpu"]) check_known(fpu, fpu.text, architecture.fpus, architecture);
  if (section["cpu"]) check_cpu(section["cpu"], architecture);
  target.cpu = section["cpu"].text_or(target.cpu);
  target.fpu = section["fpu"].text_or(target.fpu);
  target.glibc = section["glibc"].text;
  if (section["glibc"] && compare_versions(target.glibc, architecture.first_glibc) < 0) {
    throw section["glibc"].where.error(
        fmt::format("there is no glibc {} for {}", target.glibc, architecture.name),
        fmt::format("The first is {}.", architecture.first_glibc));
  }
  return target;
}

const target::Architecture& read_builder(const Value& builder, const target::Table& targets) {
  const auto& machine = *targets.parse(builder.text_or(std::string(target::own_triple))).architecture;
  if (!builder || std::ranges::count(machine.variables, spellings::builders_compiler,
                                     [](const auto& one) { return one.first; }) > 0)
    return machine;
  throw builder.where.error("builder: build steps cannot run on " + machine.name, "Use x86_64 or aarch64.");
}

target::Target read_host(const Value& host, const Spec& spec, const target::Table& targets) {
  const auto& target = spec.target;
  auto parsed = targets.parse(host.text_or(spec.builder->triple));
  if (parsed.triple == spec.builder->triple || !target) return parsed;
  if (parsed.architecture != target->architecture) {
    throw host.where.error(
        fmt::format("compilers for {} cannot be built to run on {}", target->triple, host.text),
        fmt::format("The host must be {} or the target.", spec.builder->triple));
  }
  return *target;
}

}  // namespace rootsmith::spec
