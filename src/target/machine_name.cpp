#include "target/machine_name.hpp"

#include "target/spellings.hpp"

namespace rootsmith::target {
namespace {

const yaml::Value& machine_names() {
  static const auto root = yaml::read_yaml(shipped_path("targets/common/names.yaml"));
  return root;
}

std::map<std::string, std::string> respelt_machine(const std::string& name) {
  static const Spellings spellings(machine_names()["spellings"]);
  return spellings.apply(lower_case(name));
}

std::string first_part(const std::string& triple) { return triple.substr(0, triple.find('-')); }

// Looks a name up without respelling it. A triple keeps its vendor.
std::optional<Target> as_written(const std::string& name, const Table& targets) {
  const auto* row = targets.find(name);
  if (row == nullptr) return std::nullopt;
  auto target = baseline(*row);
  if (const auto parts = split(name, '-'); parts.size() == 4)
    target.triple =
        first_part(row->triple) + "-" + parts[1] + row->triple.substr(row->triple.find("-linux-"));
  return target;
}

}  // namespace

std::optional<Target> find_machine(const std::string& name, const Table& targets) {
  auto plain = as_written(name, targets);
  // An architecture's own name is never respelt.
  if (plain &&
      (first_part(name) == plain->architecture->name || first_part(name) == first_part(plain->triple)))
    return plain;
  auto meant = respelt_machine(name);
  auto target = as_written(meant["to"], targets);
  if (!target) return plain;
  if (meant.contains("cpu")) target->cpu = meant["cpu"];
  if (meant.contains("fpu")) target->fpu = meant["fpu"];
  return target;
}

std::string why_refused(const std::string& name) {
  static const Spellings refused(machine_names()["refused"]);
  return refused.apply(respelt_machine(name)["to"])["why"];
}

}  // namespace rootsmith::target
