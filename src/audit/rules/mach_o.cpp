#include <fmt/format.h>

#include <algorithm>
#include <array>

#include "audit/rules/rules.hpp"
#include "elf/bytes.hpp"
#include "target/table.hpp"

namespace rootsmith::audit {
namespace {

struct AppleMachine {
  std::string_view name;
  std::uint32_t type;
  std::uint32_t subtype;
};

constexpr AppleMachine apple_machines[]{
    {"arm64", 0x100000c, 0},  {"arm64", 0x100000c, 1},   {"arm64e", 0x100000c, 2}, {"arm64_32", 0x200000c, 1},
    {"x86_64", 0x1000007, 3}, {"x86_64h", 0x1000007, 8}, {"i386", 7, 3},           {"armv7", 12, 9},
    {"armv7s", 12, 11},       {"armv7k", 12, 12}};

// By the number in LC_BUILD_VERSION.
constexpr std::array<std::string_view, 13> apple_platforms{
    "",          "macos",      "ios",           "tvos",           "watchos",
    "bridgeos",  "ios-macabi", "ios-simulator", "tvos-simulator", "watchos-simulator",
    "driverkit", "xros",       "xros-simulator"};

std::string read_apple_machine(Cursor& header) {
  const auto type = header.number(4);
  // The top byte holds flags, such as the version of the pointer authentication ABI.
  const auto subtype = header.number(4) & 0xffffff;
  for (const auto& machine : apple_machines) {
    if (machine.type == type && machine.subtype == subtype) return std::string(machine.name);
  }
  return fmt::format("CPU type {:#x}, subtype {}", type, subtype);
}

std::string_view read_apple_platform(Cursor commands) {
  while (!commands.done()) {
    const auto type = commands.number(4);
    auto command = commands.part(commands.number(4) - 8);
    if (type != 0x32) continue;  // LC_BUILD_VERSION
    const auto number = command.number(4);
    return number < apple_platforms.size() ? apple_platforms[number] : "";
  }
  return {};
}

std::string machine_in(const std::string& triple) {
  const auto name = triple.substr(0, triple.find('-'));
  return name == "aarch64" ? "arm64" : name;
}

// "ios-simulator" for arm64-apple-ios15.0-simulator; empty for darwin, which may be any.
std::string platform_in(const std::string& triple) {
  auto name = triple.substr(triple.find("-apple-") + 7);
  std::erase_if(name, [](char letter) { return letter == '.' || (letter >= '0' && letter <= '9'); });
  return name == "macosx" ? "macos" : name == "darwin" ? "" : name;
}

}  // namespace

target::Target parse_any_target(const std::string& name) {
  if (name.find("-apple-") == std::string::npos) return target::Table::shipped().parse(name);
  if (std::ranges::count(apple_machines, machine_in(name), &AppleMachine::name) == 0 ||
      std::ranges::count(apple_platforms, platform_in(name)) == 0) {
    throw UsageError(fmt::format("'{}' is not a known Apple target", name),
                     "Write it as arm64e-apple-ios, arm64-apple-ios-simulator or x86_64-apple-macos.");
  }
  return {.triple = name};
}

std::string_view pick_slice(std::string_view bytes, const target::Target& target) {
  Cursor header(bytes, true);
  const unsigned width = header.number(4) == 0xcafebabf ? 8 : 4;
  std::string_view picked;
  for (auto count = header.number(4); count > 0; --count) {
    const auto machine = read_apple_machine(header);
    Cursor whole(bytes, true);
    whole.take(header.number(width));
    const auto slice = whole.take(header.number(width));
    header.take(width);
    if (picked.empty() || machine == machine_in(target.triple)) picked = slice;
  }
  if (format_of(picked) != Format::mach_o && format_of(picked) != Format::archive)
    throw_damaged("a slice holds no binary");
  return picked;
}

void check_mach_o(std::string_view bytes, FileReport& report, const target::Target& target) {
  Cursor header(bytes, false);
  const bool is_64 = header.number(4) == 0xfeedfacf;
  const auto machine = read_apple_machine(header);
  const auto type = header.number(4);
  header.take(4);
  const auto size = header.number(4);
  header.take(is_64 ? 8 : 4);
  const auto platform = read_apple_platform(header.part(size));
  report.kind = type == 1 ? "object" : type == 2 ? "program" : "shared library";
  report.machine = machine + " Mach-O";
  const auto wanted_triple = target.triple.empty() ? "Linux" : target.triple;
  const auto remedy = target.triple.empty() ? "Name an Apple target with --target, or leave it out."
                                            : fmt::format("Build it with --target={}.", target.triple);
  if (target.architecture != nullptr || machine != machine_in(target.triple)) {
    report.findings.push_back(
        {"machine", machine, fmt::format("is Mach-O for {}, not for {}", machine, wanted_triple), remedy});
  } else if (const auto wanted = platform_in(target.triple);
             !wanted.empty() && !platform.empty() && platform != wanted) {
    report.findings.push_back(
        {"platform", std::string(platform), fmt::format("is for {}, not for {}", platform, wanted), remedy});
  }
}

}  // namespace rootsmith::audit
