// What a package's architecture or a wheel's tag stands for.
#include "audit/packages/packages.hpp"
#include "base/pattern.hpp"
#include "base/shell_patterns.hpp"

namespace rootsmith::audit {
namespace {

const target::Architecture* machine_called(const std::string& name) {
  for (const auto& machine : package_knowledge()["machines"].items) {
    if (matches_any(machine.texts(), name)) return target::Table::shipped().find(machine.key);
  }
  return target::Table::shipped().find(name);
}

// The name or alias that has the form FAMILY_X_Y.
std::string versioned_name(const target::System& policy) {
  for (const auto& alias : policy.aliases) {
    if (std::ranges::count(alias, '_') == 2) return alias;
  }
  return policy.name;
}

// A tag with no policy of its own gets the libraries of the one before it, and its own libc.
std::optional<target::System> system_of_tag(const std::string& tag, const std::string& family,
                                            const std::string& version, const target::Architecture& machine) {
  const auto order = [&](const target::System& policy) {
    return compare_versions(replace_all(versioned_name(policy).substr(family.size() + 1), "_", "."), version);
  };
  std::vector<const target::System*> policies;
  for (const auto& system : target::Systems::shipped().all()) {
    if (system.is_policy && versioned_name(system).starts_with(family + "_")) policies.push_back(&system);
  }
  const auto* architecture =
      policies.empty() ? nullptr : target::Table::shipped().with_libc(machine, policies[0]->libc);
  if (architecture == nullptr) return std::nullopt;
  const target::System* chosen = nullptr;
  for (const auto* policy : policies) {
    if (policy->platform_for(machine) != nullptr && (chosen == nullptr || order(*policy) <= 0))
      chosen = policy;
  }
  auto platform = chosen != nullptr ? *chosen->platform_for(machine) : policies.back()->platforms[0];
  if (chosen == nullptr || order(*policies.back()) < 0) {
    for (auto& library : platform.libraries) library.second.clear();
    platform.lacked_symbols.clear();
  }
  if (platform.target.architecture != architecture) {
    platform.target = baseline(*architecture);
    platform.page_size = architecture->page_size;
    platform.folders = usual_folders(*architecture);
  }
  if (architecture->libc.is_usual) platform.target.glibc = version;
  return target::System{.name = "the tag " + tag,
                        .is_policy = true,
                        .libc = architecture->libc,
                        .libc_version = version,
                        .platforms = {platform}};
}

void read_wheel_tag(PackagePlatform& platform) {
  static const Pattern versioned("^([a-z]+)_([0-9]+)_([0-9]+)_(.+)$");
  auto tag = platform.name;
  const auto first = tag.substr(0, tag.find('_'));
  if (const auto* policy = target::Systems::shipped().find(first); policy != nullptr && policy->is_policy)
    tag.replace(0, first.size(), versioned_name(*policy));
  if (tag.starts_with("linux_")) platform.architecture = machine_called(tag.substr(first.size() + 1));
  const auto parts = versioned.groups(tag);
  const auto* machine = parts.empty() ? nullptr : machine_called(parts[4]);
  if (machine == nullptr) return;
  platform.system = system_of_tag(platform.name, parts[1], parts[2] + "." + parts[3], *machine);
  if (platform.system || parts[1].ends_with("linux")) platform.architecture = machine;
}

}  // namespace

const yaml::Value& package_knowledge() {
  static const auto knowledge = yaml::read_yaml(shipped_path("systems/common/packages.yaml"));
  return knowledge;
}

std::vector<PackagePlatform> platforms_of(const Package& package) {
  std::vector<PackagePlatform> platforms;
  for (const auto& name : package.platforms) {
    if (std::ranges::count(platforms, name, &PackagePlatform::name) > 0) continue;
    auto& platform = platforms.emplace_back(PackagePlatform{name});
    platform.has_no_elf = matches_any(package_knowledge()["for_any_machine"].texts(), name) ||
                          matches_any(package_knowledge()["without_elf"].texts(), name);
    if (package.kind == Package::Kind::wheel) {
      read_wheel_tag(platform);
    } else {
      platform.architecture = machine_called(name);
    }
  }
  return platforms;
}

std::vector<target::System> promised_systems(const Package& wheel) {
  std::vector<target::System> systems;
  for (const auto& platform : platforms_of(wheel)) {
    const auto is_same = [&](const target::System& each) {
      return each.libc_version == platform.system->libc_version &&
             each.platforms[0].target.architecture == platform.system->platforms[0].target.architecture;
    };
    if (platform.system && std::ranges::none_of(systems, is_same)) systems.push_back(*platform.system);
  }
  std::ranges::stable_sort(systems, [](const auto& left, const auto& right) {
    return compare_versions(left.libc_version, right.libc_version) < 0;
  });
  return systems;
}

Policy policy_for_tag(const Policy& asked, const target::System& system) {
  auto policy = asked;
  policy.target = system.platforms[0].target;
  const auto* named = asked.target.architecture;
  const bool keeps_cpu = named == nullptr || named->same_machine(*policy.target.architecture);
  policy.target.cpu = keeps_cpu ? asked.target.cpu : "";
  policy.target.fpu = keeps_cpu ? asked.target.fpu : "";
  policy.target.glibc.clear();
  policy.sysroot.reset();
  policy.systems = {{system}};
  policy.surveys = policy.hardening = false;
  return policy;
}

}  // namespace rootsmith::audit
