#include "target/table.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <set>

#include "base/error.hpp"
#include "target/file.hpp"

namespace rootsmith::target {
namespace {

std::string_view machine_of(std::string_view triple) { return triple.substr(0, triple.find('-')); }
std::string_view system_of(std::string_view triple) { return triple.substr(triple.find("-linux-")); }

void read_folder(const fs::path& folder, std::vector<const Architecture*>& all) {
  const fs::directory_iterator listing(folder);
  for (const auto& file : std::set<fs::path>(begin(listing), end(listing))) {
    if (file.extension() != ".yaml" || std::ranges::count(all, file.stem().string(), &Architecture::name) > 0)
      continue;
    for (const auto& port : read_architectures(file)) all.push_back(intern(port));
  }
}

}  // namespace

Table::Table(const std::vector<fs::path>& folders) {
  for (const auto& folder : folders) read_folder(folder, all_);
  read_folder(shipped_path("targets"), all_);
}

const Table& Table::shipped() {
  static const Table table({});
  return table;
}

const Architecture* Table::find_machine(std::string_view machine) const {
  // Two architectures may share an ecosystem's name: ARMv6 and ARMv7 are both armhf. An alias settles it.
  for (const auto* row : all_) {
    if (machine == row->name || std::ranges::count(row->aliases, machine) > 0) return row;
  }
  for (const auto* row : all_) {
    const std::initializer_list<std::string_view> known{machine_of(row->triple), row->debian, row->rpm,
                                                        row->conda};
    if (!machine.empty() && std::ranges::count(known, machine) > 0) return row;
  }
  return nullptr;
}

const Architecture* Table::find(std::string_view name) const {
  if (const auto* row = find_machine(name)) return row;
  const auto* row = find_machine(machine_of(name));
  if (row != nullptr && name.find("-linux-musl") != name.npos) row = find_machine(row->name + "-musl");
  const auto parts = split(name, '-');
  if (row == nullptr || parts.size() > 4 || !name.ends_with(system_of(row->triple))) return nullptr;
  constexpr std::string_view plain = "abcdefghijklmnopqrstuvwxyz0123456789_";
  return parts[1].find_first_not_of(plain) == std::string::npos ? row : nullptr;
}

Target Table::parse(std::string_view name) const {
  const auto* row = find(name);
  if (row == nullptr) {
    Strings known;
    for (const auto* each : all_) known.push_back(each->short_triple());
    throw UsageError(fmt::format("'{}' is not a known target", name),
                     "Use one of " + join(known, ", ") + ".");
  }
  auto target = baseline(*row);
  if (const auto parts = split(name, '-'); parts.size() == 4)
    target.triple = fmt::format("{}-{}{}", machine_of(row->triple), parts[1], system_of(row->triple));
  return target;
}

}  // namespace rootsmith::target
