#include "target/name.hpp"

#include <fmt/format.h>

#include "target/machine_name.hpp"
#include "target/spellings.hpp"
#include "yaml/suggest.hpp"

namespace rootsmith::target {
namespace {

// Names are limited in length, because each separator in one is tried as the start of its machine.
constexpr std::size_t longest_name = 300;

const yaml::Value& system_names() {
  static const auto root = yaml::read_yaml(shipped_path("systems/common/names.yaml"));
  return root;
}

std::string respelt_whole(const std::string& name) {
  static const Spellings spellings(system_names()["whole"]);
  return spellings.apply(name)["to"];
}

std::string respelt_release(const std::string& word) {
  static const Spellings spellings(system_names()["release"]);
  return spellings.apply(word)["to"];
}

// Finds the nearest known policy at or below a tag such as manylinux_2_30. What a wheel may use under an
// older policy, it may use under a newer one.
const System* policy_before(const std::string& word, const Systems& systems) {
  static const Pattern tag("^([a-z]+_[0-9]+_)([0-9]{1,2})$");
  const auto parts = tag.groups(word);
  for (int minor = parts.empty() ? 0 : std::stoi(parts[2]); minor > 0; --minor) {
    const auto* system = systems.find(parts[1] + std::to_string(minor));
    if (system != nullptr && system->is_policy) return system;
  }
  return nullptr;
}

const System* find_release(const std::string& word, const Systems& systems) {
  if (const auto* system = systems.find(word)) return system;
  if (const auto* policy = policy_before(word, systems)) return policy;
  static const Pattern point("^(.+)\\.[0-9]+$");
  for (Strings parts{"", respelt_release(word)}; !parts.empty(); parts = point.groups(parts[1])) {
    if (const auto* system = systems.find(parts[1])) return system;
  }
  return nullptr;
}

// The known releases of the distribution that the word names.
Strings releases_like(const std::string& word, const Systems& systems) {
  static const Pattern form("^([a-z]+)([0-9._]*|:[^:/]*)$");
  const auto parts = form.groups(respelt_release(word));
  const auto is_of_family = [&](const std::string& name) {
    return name.substr(0, name.find_first_of("0123456789_")) == parts[1];
  };
  Strings known;
  if (parts.empty()) return known;
  for (const auto& system : systems.all()) {
    if (is_of_family(system.name)) known.push_back(system.name);
    std::ranges::copy_if(system.aliases, std::back_inserter(known), is_of_family);
  }
  return known;
}

UsageError unknown_system(const std::string& word, const Systems& systems) {
  const auto message = fmt::format("'{}' is not a known system", word);
  auto known = releases_like(word, systems);
  // A similar number is another release and not a typo, so suggest one only if just a dot is missing.
  const auto lacks_dot = [&](const std::string& name) { return replace_all(name, ".", "") == word; };
  if (!known.empty() && std::ranges::none_of(known, lacks_dot)) {
    return UsageError(message, "Its known releases: " + join(known, ", ") +
                                   ". 'rootsmith audit --describe' writes a file for another.");
  }
  if (known.empty()) std::ranges::transform(systems.all(), std::back_inserter(known), &System::name);
  return UsageError(message, yaml::suggest(word, known));
}

void refuse_moving_tag(const std::string& name, const Systems& systems) {
  static const Spellings moving(system_names()["moving"]);
  const auto distribution = moving.apply(name)["of"];
  if (distribution.empty()) return;
  auto known = releases_like(distribution, systems);
  std::erase(known, distribution);
  throw UsageError(
      fmt::format("'{}' is a moving tag, which names no one release", name),
      "Name a release." + (known.empty() ? "" : " Its known releases: " + join(known, ", ") + "."));
}

Target only_what_is_said(Target target) {
  const auto plain = baseline(*target.architecture);
  if (target.cpu == plain.cpu) target.cpu.clear();
  if (target.fpu == plain.fpu) target.fpu.clear();
  return target;
}

std::optional<Name> read_machine(const std::string& text, const Table& targets) {
  if (const auto whole = find_machine(text, targets)) return Name{text, nullptr, only_what_is_said(*whole)};
  static const Pattern versioned("^([^.]+)\\.([0-9]+(\\.[0-9]+)*)$");
  const auto parts = versioned.groups(text);
  const auto found = parts.empty() ? std::nullopt : find_machine(parts[1], targets);
  if (!found) return std::nullopt;
  Name name{text, nullptr, only_what_is_said(*found)};
  if (const auto& libc = found->architecture->libc; !libc.is_usual) {
    throw UsageError(fmt::format("{}: a name for {} takes no version", text, libc.name),
                     "Write " + parts[1] + ".");
  }
  // Since glibc 2.4, no point release has added symbols, so the third number is dropped.
  static const Pattern point("^(2\\.([4-9]|[0-9]{2,}))\\.[0-9]+$");
  const auto release = point.groups(parts[2]);
  name.target.glibc = release.empty() ? parts[2] : release[1];
  return name;
}

Name on_machine(Name name, const std::string& machine, Target target, const Table& targets) {
  const auto* port = target.architecture;
  if (const auto* other = targets.with_libc(*port, name.system->libc);
      other != nullptr && port->libc.is_usual)
    port = other;
  require_port(*name.system, *port);
  name.text += "/" + machine;
  name.target = only_what_is_said(std::move(target));
  name.target.architecture = port;
  name.target.triple = port->triple;
  return name;
}

Name system_alone(const std::string& word, const System& system, const Systems& systems) {
  return {systems.find(word) != nullptr ? word : lower_case(system.name), &system};
}

std::optional<Name> read_system_name(const std::string& name, const Table& targets, const Systems& systems) {
  if (const auto* system = find_release(name, systems)) return system_alone(name, *system, systems);
  for (auto at = name.find_first_of("/_-"); at != std::string::npos; at = name.find_first_of("/_-", at + 1)) {
    const auto word = name.substr(0, at);
    const auto machine = name.substr(at + 1);
    const auto* system = find_release(word, systems);
    if (const auto target = system != nullptr ? find_machine(machine, targets) : std::nullopt)
      return on_machine(system_alone(word, *system, systems), machine, *target, targets);
  }
  return std::nullopt;
}

// If the text has the form of a name, throws an error that says whether its system or machine is unknown.
void refuse_if_name(const std::string& name, const Table& targets, const Systems& systems) {
  static const Pattern machine_form(
      "^(linux/[a-z0-9/]+|[a-z0-9_]+(-[a-z0-9_]+)?-linux-[a-z0-9_]+)(\\.[0-9.]+)?$");
  if (const auto parts = machine_form.groups(name); !parts.empty()) targets.parse(parts[1]);
  if (name.find('.') == std::string::npos && !why_refused(name).empty()) targets.parse(name);
  static const Pattern halves("^([a-z0-9_][a-z0-9_.:-]*)/([a-z0-9_/-]+)$");
  static const Pattern tag("^([a-z]+(_[0-9]+_)?[0-9]+)_([a-z][a-z0-9_]*)$");
  const auto parts = halves.match(name) ? halves.groups(name) : tag.groups(name);
  if (!parts.empty() && find_release(parts[1], systems) != nullptr) targets.parse(parts.back());
  if (!parts.empty() && find_machine(parts.back(), targets)) throw unknown_system(parts[1], systems);
  if (!releases_like(name, systems).empty()) throw unknown_system(name, systems);
}

}  // namespace

std::optional<Name> Name::read(const std::string& text, const Table& targets, const Systems* systems) {
  if (text.size() > longest_name) return std::nullopt;
  const auto typed = lower_case(text);
  if (const auto* system = systems != nullptr ? systems->find(typed) : nullptr) return Name{typed, system};
  if (auto machine = read_machine(typed, targets)) return machine;
  // The systems are slow to read, so they are loaded only once the name is known not to be a machine.
  const auto& known = systems != nullptr ? *systems : Systems::shipped();
  refuse_moving_tag(typed, known);
  const auto name = respelt_whole(typed);
  auto found = read_system_name(name, targets, known);
  if (!found) refuse_if_name(name, targets, known);
  return found;
}

Name Name::require(const std::string& text, const Table& targets, const Systems* systems) {
  if (auto name = read(text, targets, systems)) return *name;
  // targets.parse throws here, with a message that lists the known machines.
  return {text, nullptr, targets.parse(text)};
}

Name Name::of_system(const std::string& text, const Table& targets, const Systems& systems) {
  const auto name = read(text, targets, &systems);
  if (!name) throw unknown_system(text, systems);
  if (name->system != nullptr) return *name;
  throw UsageError(fmt::format("'{}' names a machine, and no system", text),
                   "Give it as the target. 'rootsmith list --systems' has the systems.");
}

Name Name::with_machine(const Table& targets) const {
  if (target.architecture != nullptr) return *this;
  const auto own = targets.parse(own_triple);
  if (system->platform_for(*own.architecture) != nullptr)
    return on_machine(*this, own.architecture->name, own, targets);
  Strings choices;
  for (const auto& each : system->platforms) choices.push_back(text + "/" + each.target.architecture->name);
  throw UsageError(fmt::format("{} needs an architecture, as it has no port to this machine's", text),
                   "Write " + join(choices, " or ") + ".");
}

System Name::named_ports() const {
  auto named = *system;
  if (target.architecture == nullptr) return named;
  auto& port = (named.platforms = {require_port(*system, *target.architecture)})[0].target;
  if (is_for_older_cpus(*port.architecture, *target.architecture)) {
    const auto glibc = port.glibc;
    port = baseline(*target.architecture);
    port.glibc = glibc;
  }
  if (!target.cpu.empty()) port.cpu = target.cpu;
  if (!target.fpu.empty()) port.fpu = target.fpu;
  return named;
}

std::string Name::system_entry() const {
  const auto& port = *require_port(*system, *target.architecture).target.architecture;
  return system->name +
         (is_for_older_cpus(port, *target.architecture) ? "/" + target.architecture->name : "");
}

bool is_for_older_cpus(const Architecture& port, const Architecture& architecture) {
  return compare_versions(port.cpu_levels.at(0), architecture.cpu_levels.at(0)) < 0;
}

const Platform& require_port(const System& system, const Architecture& architecture) {
  const auto* platform = system.platform_for(architecture);
  if (platform != nullptr && system.libc.name == architecture.libc.name) return *platform;
  Strings ports;
  for (const auto& each : system.platforms) ports.push_back(each.target.architecture->short_triple());
  throw UsageError(fmt::format("there is no {} for {}", system.name, architecture.short_triple()),
                   "It has " + join(ports, ", ") + ".");
}

}  // namespace rootsmith::target
