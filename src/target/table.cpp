#include "target/table.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <set>

#include "base/error.hpp"
#include "target/file.hpp"
#include "target/machine_name.hpp"

namespace rootsmith::target {
namespace {

std::string_view machine_of(std::string_view triple) { return triple.substr(0, triple.find('-')); }
std::string_view system_of(std::string_view triple) { return triple.substr(triple.find("-linux-")); }

}  // namespace

Table::Table(const std::vector<fs::path>& folders, const std::vector<fs::path>& recipe_folders) {
  const auto libcs = read_libcs(recipe_folders);
  for (const auto& file : libcs) libcs_.push_back(file.libc);
  auto every_folder = folders;
  every_folder.push_back(shipped_path("targets"));
  for (const auto& folder : every_folder) {
    const fs::directory_iterator listing(folder);
    for (const auto& file : std::set<fs::path>(begin(listing), end(listing))) {
      if (file.extension() != ".yaml" ||
          std::ranges::count(all_, file.stem().string(), &Architecture::name) > 0)
        continue;
      for (const auto& port : read_architectures(file, libcs)) all_.push_back(intern(port));
    }
  }
}

const Table& Table::shipped() {
  static const Table table({});
  return table;
}

const Libc* Table::find_libc(const std::string& name) const {
  const auto found = std::ranges::find(libcs_, name, &Libc::name);
  return found != libcs_.end() ? &*found : nullptr;
}

const Architecture* Table::with_libc(const Architecture& machine, const Libc& libc) const {
  const auto found = std::ranges::find_if(
      all_, [&](const auto* row) { return row->name == machine.name && row->libc.name == libc.name; });
  return found != all_.end() ? *found : nullptr;
}

// With no system, a machine comes with the usual libc.
const Architecture* Table::find_machine(std::string_view machine, std::string_view system) const {
  auto rows = all_;
  std::erase_if(rows, [&](const auto* row) { return !system.empty() && system_of(row->triple) != system; });
  // Two architectures may share an ecosystem's name: ARMv6 and ARMv7 are both armhf. An alias settles it.
  for (const auto* row : rows) {
    if (machine == row->name || machine == row->port_name() || std::ranges::count(row->aliases, machine) > 0)
      return row;
  }
  for (const auto* row : rows) {
    const std::initializer_list<std::string_view> known{machine_of(row->triple), row->debian, row->rpm,
                                                        row->conda, machine_of(row->multiarch)};
    if (!machine.empty() && std::ranges::count(known, machine) > 0) return row;
  }
  return nullptr;
}

const Architecture* Table::find(std::string_view name) const {
  if (name.find("-linux-") == name.npos) return find_machine(name, "");
  const auto* row = find_machine(machine_of(name), system_of(name));
  const auto parts = split(name, '-');
  if (parts.size() > 4) return nullptr;
  constexpr std::string_view plain = "abcdefghijklmnopqrstuvwxyz0123456789_";
  return parts[1].find_first_not_of(plain) == std::string::npos ? row : nullptr;
}

Target Table::parse(std::string_view name) const {
  const std::string text(name);
  if (const auto target = target::find_machine(text, *this)) return *target;
  Strings known;
  for (const auto* each : all_) known.push_back(each->short_triple());
  const auto why = why_refused(text);
  throw UsageError(fmt::format("'{}' is not a known target", name),
                   why + (why.empty() ? "" : " ") + "Use one of " + join(known, ", ") + ".");
}

}  // namespace rootsmith::target
