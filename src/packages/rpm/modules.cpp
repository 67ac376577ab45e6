#include "packages/rpm/modules.hpp"

#include <fmt/format.h>
#include <yaml-cpp/yaml.h>

#include <algorithm>

#include "base/error.hpp"

namespace rootsmith::packages::rpm {
namespace {

std::string artifact_of(const lock::Package& package) {
  const bool has_epoch = package.version.find(':') != std::string::npos;
  return fmt::format("{}-{}{}.{}", package.name, has_epoch ? "" : "0:", package.version,
                     package.architecture);
}

Strings rpms_in(const YAML::Node& section) {
  return section && section["rpms"] ? section["rpms"].as<Strings>() : Strings();
}

bool allows_stream(const Strings& allowed, const std::string& stream) {
  if (std::ranges::all_of(allowed, [](const std::string& each) { return each.starts_with('-'); }))
    return std::ranges::count(allowed, "-" + stream) == 0;
  return std::ranges::count(allowed, stream) > 0;
}

// The build systems of RHEL and of its rebuilds put this mark into the release.
bool looks_modular(const lock::Package& package) {
  return package.version.find(".module+") != std::string::npos ||
         package.version.find(".module_") != std::string::npos;
}

}  // namespace

void Modules::read(const std::string& text) try {
  for (const auto& document : YAML::LoadAll(text)) {
    if (!document.IsMap()) continue;
    const auto kind = document["document"].as<std::string>();
    const auto data = document["data"];
    if (kind == "modulemd-defaults" && data["stream"]) {
      const auto module = data["module"].as<std::string>();
      const auto stream = data["stream"].as<std::string>();
      // Where two repositories disagree, the module has no default.
      if (auto& known = defaults_.emplace(module, stream).first->second; known != stream) known.clear();
    }
    if (kind != "modulemd") continue;
    Build build{data["name"].as<std::string>(), data["stream"].as<std::string>()};
    for (const auto& choice : data["dependencies"])
      build.needs.push_back(choice["requires"] ? choice["requires"].as<Needs>() : Needs());
    for (const auto& artifact : rpms_in(data["artifacts"])) {
      if (artifact.ends_with(".src")) continue;
      artifacts_.emplace(artifact, builds_.size());
      build.names.insert(artifact.substr(0, artifact.rfind('-', artifact.find(':'))));
    }
    for (const auto& name : rpms_in(data["demodularized"])) build.names.erase(name);
    known_modules_.insert(build.module);
    builds_.push_back(std::move(build));
  }
} catch (const YAML::Exception& error) {
  throw Error("its modular metadata is damaged: " + error.msg, "Use another mirror of the repository.");
}

std::vector<const Modules::Build*> Modules::builds_of(const lock::Package& package) const {
  std::vector<const Build*> builds;
  for (auto [next, end] = artifacts_.equal_range(artifact_of(package)); next != end; ++next)
    builds.push_back(&builds_[next->second]);
  return builds;
}

// A module that no repository describes, such as `platform`, stands for the system itself.
bool Modules::is_met(const Needs& needs) const {
  return std::ranges::all_of(needs, [&](const auto& need) {
    const auto taken = enabled_.find(need.first);
    return taken == enabled_.end() ? !known_modules_.contains(need.first)
                                   : allows_stream(need.second, taken->second);
  });
}

bool Modules::is_taken(const Build& build) const {
  const auto taken = enabled_.find(build.module);
  return taken != enabled_.end() && taken->second == build.stream &&
         (build.needs.empty() || std::ranges::any_of(build.needs, std::bind_front(&Modules::is_met, this)));
}

// Also enables each stream that the build cannot do without.
void Modules::enable(const Build& build) {
  if (enabled_.emplace(build.module, build.stream).first->second != build.stream || build.needs.size() != 1)
    return;
  for (const auto& [module, streams] : build.needs[0]) {
    if (known_modules_.contains(module) && streams.size() == 1 && !streams[0].starts_with('-'))
      enabled_.emplace(module, streams[0]);
  }
}

void Modules::enable_stream_of(const lock::Package& package) {
  const auto builds = builds_of(package);
  if (builds.size() == 1) enable(*builds[0]);
  if (builds.size() <= 1) return;
  // A package that several builds share is no reason to leave the defaults.
  auto by_default = *this;
  by_default.enable_defaults();
  const auto usual =
      std::ranges::find_if(builds, [&](const Build* each) { return by_default.is_taken(*each); });
  enable(usual != builds.end() ? **usual : *builds[0]);
}

void Modules::enable_defaults() {
  for (const auto& [module, stream] : defaults_) {
    if (!stream.empty()) enabled_.emplace(module, stream);
  }
  for (std::size_t before = 0; before != enabled_.size();) {
    before = enabled_.size();
    for (const auto& build : builds_) {
      if (enabled_.contains(build.module)) enable(build);
    }
  }
  for (const auto& build : builds_) {
    if (is_taken(build)) replaced_names_.insert(build.names.begin(), build.names.end());
  }
}

bool Modules::hides(const lock::Package& package) const {
  const auto builds = builds_of(package);
  if (builds.empty()) return looks_modular(package) || replaced_names_.contains(package.name);
  return std::ranges::none_of(builds, [&](const Build* build) { return is_taken(*build); });
}

std::string Modules::stream_of(const lock::Package& package) const {
  const auto builds = builds_of(package);
  return builds.empty() ? "" : builds[0]->module + ":" + builds[0]->stream;
}

}  // namespace rootsmith::packages::rpm
