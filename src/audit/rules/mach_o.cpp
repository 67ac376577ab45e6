#include <fmt/format.h>

#include <algorithm>

#include "audit/rules/rules.hpp"
#include "base/shell_patterns.hpp"
#include "elf/bytes.hpp"
#include "target/table.hpp"

namespace rootsmith::audit {
namespace {

const yaml::Value& apple_knowledge() {
  static const auto knowledge = yaml::read_yaml(shipped_path("systems/common/apple.yaml"));
  return knowledge;
}

std::string apple_machine(std::uint64_t type, std::uint64_t subtype) {
  for (const auto& machine : apple_knowledge()["machines"].items) {
    if (std::stoull(machine["type"].text, nullptr, 0) == type &&
        std::ranges::count(machine["subtypes"].texts(), std::to_string(subtype)) > 0)
      return machine["name"].text;
  }
  return fmt::format("CPU type {:#x}, subtype {}", type, subtype);
}

// The platform and the release are empty where any will do.
struct AppleTarget {
  std::string machine, platform, release;
};

// arm64-apple-ios15.0-simulator has the platform ios-simulator.
AppleTarget apple_target_of(const std::string& triple) {
  AppleTarget target{.machine = triple.substr(0, triple.find('-'))};
  if (target.machine == "aarch64") target.machine = "arm64";
  for (const char letter : triple.substr(triple.find("-apple-") + 7))
    (letter == '.' || (letter >= '0' && letter <= '9') ? target.release : target.platform) += letter;
  if (target.platform == "macosx") target.platform = "macos";
  if (target.platform != "darwin") return target;
  const int kernel = static_cast<int>(std::strtol(target.release.substr(0, 3).c_str(), nullptr, 10));
  if (kernel == 0 || target.machine.starts_with("armv")) return {target.machine};
  // Darwin 19 is macOS 10.15, 20 is macOS 11, and 25 is macOS 26.
  return {target.machine, "macos",
          kernel < 20 ? fmt::format("10.{}", std::max(kernel - 4, 0))
                      : std::to_string(kernel + (kernel < 25 ? -9 : 1))};
}

AppleTarget apple_target_of(const elf::MachO& file) {
  const auto& platforms = apple_knowledge()["platforms"].items;
  return {apple_machine(file.cpu_type, file.cpu_subtype),
          file.platform - 1 < platforms.size() ? platforms[file.platform - 1].text : "", file.release};
}

// compare_versions takes 15.0 to be after 15.
bool is_later_release(const std::string& release, const std::string& other) {
  return compare_versions(release, other + ".0.0") > 0;
}

// A report may name a CPU that is no level, so --cpu takes that name too, as in penryn+avx.
std::string as_level(const std::string& cpu, const std::string& machine) {
  const auto name = cpu.substr(0, cpu.find('+'));
  for (const auto& row : apple_knowledge()["cpus"].items) {
    if (row["machine"].text == machine && row["cpu"].text == name)
      return row["features"].text_or(name) + cpu.substr(name.size());
  }
  return cpu;
}

// What the target leaves open is as the file says.
Standard apple_standard(const elf::MachO& file, const Policy& policy) {
  auto target = apple_target_of(policy.target.triple);
  const auto own = apple_target_of(file);
  if (target.platform.empty()) target.platform = own.platform;
  if (target.release.empty()) target.release = own.release;
  const auto& row = *std::ranges::find_if(apple_knowledge()["cpus"].items, [&](const yaml::Value& each) {
    return each["machine"].text == target.machine &&
           (!each["on"] || matches_any(each["on"].texts(), target.platform)) &&
           (!each["since"] || !is_later_release(each["since"].text, target.release));
  });
  const auto& asked = policy.target;
  Standard standard{.family = policy.any_cpu ? nullptr : cpu::family_of(file.code.machine)};
  auto& baseline = standard.platform.target;
  baseline.cpu = asked.cpu.empty() ? row["cpu"].text : asked.cpu;
  baseline.fpu = asked.fpu.empty() ? row["fpu"].text : asked.fpu;
  if (standard.family != nullptr)
    standard.features =
        cpu::features_of(*standard.family, as_level(baseline.cpu, target.machine), baseline.fpu);
  return standard;
}

}  // namespace

target::Target parse_any_target(const std::string& name) {
  if (name.find("-apple-") == std::string::npos) return target::Table::shipped().parse(name);
  const auto target = apple_target_of(name);
  const auto is_its_machine = [&](const yaml::Value& each) { return each["name"].text == target.machine; };
  if (std::ranges::none_of(apple_knowledge()["machines"].items, is_its_machine) ||
      (!target.platform.empty() &&
       std::ranges::count(apple_knowledge()["platforms"].texts(), target.platform) == 0)) {
    throw UsageError(fmt::format("'{}' is not a known Apple target", name),
                     "Write it as arm64e-apple-ios, arm64-apple-ios-simulator or x86_64-apple-macos.");
  }
  return {.triple = name};
}

std::string_view pick_slice(std::string_view bytes, const target::Target& target) {
  Cursor header(bytes, true);
  const unsigned width = header.number(4) == 0xcafebabf ? 8 : 4;
  const auto wanted = is_apple(target) ? apple_target_of(target.triple).machine : "";
  std::string_view picked;
  for (auto count = header.number(4); count > 0; --count) {
    const auto type = header.number(4);
    const auto machine = apple_machine(type, header.number(4) & 0xffffff);
    Cursor whole(bytes, true);
    whole.take(header.number(width));
    const auto slice = whole.take(header.number(width));
    header.take(width);
    if (picked.empty() || machine == wanted) picked = slice;
  }
  if (format_of(picked) != Format::mach_o && format_of(picked) != Format::archive)
    throw_damaged("a slice holds no binary");
  return picked;
}

std::optional<Standard> check_mach_o(const elf::MachO& file, FileReport& report, const Policy& policy) {
  const auto& triple = policy.target.triple;
  const auto own = apple_target_of(file);
  report.kind = file.code.is_object() ? "object" : file.code.is_program() ? "program" : "shared library";
  report.machine = own.machine + " Mach-O";
  const auto remedy = triple.empty() ? "Name an Apple target with --target, or leave the file out."
                                     : fmt::format("Build it with --target={}.", triple);
  const auto wanted = is_apple(policy.target) ? apple_target_of(triple) : AppleTarget();
  if (own.machine != wanted.machine) {
    report.findings.push_back(
        {"machine", own.machine,
         fmt::format("is Mach-O for {}, not for {}", own.machine, triple.empty() ? "Linux" : triple),
         remedy});
    return std::nullopt;
  }
  const auto first = apple_knowledge()["first_releases"][own.machine][own.platform].text_or("0");
  if (!wanted.platform.empty() && !own.platform.empty() && own.platform != wanted.platform) {
    report.findings.push_back({"platform", own.platform,
                               fmt::format("is for {}, not for {}", own.platform, wanted.platform), remedy});
  } else if (!wanted.release.empty() && is_later_release(own.release, wanted.release) &&
             is_later_release(own.release, first)) {
    report.findings.push_back(
        {"platform", own.release,
         fmt::format("needs {} {}, and the target is {}", own.platform, own.release, wanted.release),
         remedy});
  }
  return apple_standard(file, policy);
}

}  // namespace rootsmith::audit
