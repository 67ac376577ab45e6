#include "spec/wheels_section.hpp"

#include <fmt/format.h>

#include "base/documents.hpp"
#include "base/pattern.hpp"
#include "base/toml.hpp"
#include "recipe/role.hpp"
#include "spec/inputs.hpp"
#include "spec/package_set.hpp"
#include "spec/recipe_variables.hpp"
#include "spec/requirements.hpp"
#include "spec/sections.hpp"

namespace rootsmith::spec {
namespace {

const Value& python_facts() {
  static const auto facts = yaml::read_yaml(shipped_path("recipes/internal/wheels/packages.yaml"));
  return facts;
}

std::string minor_version(const std::string& version) {
  return version.substr(0, version.find('.', version.find('.') + 1));
}

// Oldest first, up to the first that every output of the sysroot meets.
std::vector<target::System> policies_for(const Spec& spec) {
  const auto& machine = *spec.target->architecture;
  const auto& built = spec.sysroot->built;
  const auto floor = machine.libc.is_usual ? spec.target->glibc : minor_version(built->version());
  std::vector<target::System> policies;
  for (const auto& system : target::Systems::shipped().all()) {
    if (!system.is_policy || system.libc.name != machine.libc.name || system.platform_for(machine) == nullptr)
      continue;
    const bool covers_floor = !floor.empty() && compare_versions(system.libc_version, floor) >= 0;
    // Without versions on its symbols, nothing shows that a file would do with an older libc.
    if (covers_floor || machine.libc.is_usual) policies.push_back(system);
    if (covers_floor) break;
  }
  return policies;
}

class WheelsReader {
 public:
  WheelsReader(const Value& section, Spec& spec)
      : section_(section),
        spec_(spec),
        wheels_(*spec.wheels),
        file_(wheels_.source.folder / "pyproject.toml") {
    const auto& folder = wheels_.source.folder;
    if (!fs::exists(file_) && !fs::exists(folder / "setup.py"))
      throw section["source"].where.error(
          fmt::format("wheels.source: '{}' has no pyproject.toml and no setup.py", section["source"].text),
          "Name the project's folder.");
    if (fs::exists(file_)) text_ = read_document(file_);
    const auto said = parse_toml(text_, file_);
    try {
      const auto system = said.value("build-system", Json::object());
      wheels_.back_end = system.value("build-backend", python_facts()["default"]["back_end"].text);
      wheels_.back_end_path = system.value("backend-path", Strings());
      to_build_ = system.value("requires", python_facts()["default"]["requires"].texts());
      to_test_ = said.value(Json::json_pointer("/project/dependencies"), Strings());
      supported_ = said.value(Json::json_pointer("/project/requires-python"), "");
    } catch (const Json::exception&) {
      throw Location{file_, 1}.error("'build-system' or 'project.dependencies' has a value of the wrong type",
                                     "Lists of requirements are written as [\"setuptools\"].");
    }
  }

  void add_python(const Value& asked) {
    const auto& version = asked.text;
    auto facts = use_of(spec_, "wheels", {.where = asked.where});
    facts.settings["PYTHON"] = {version};
    facts.settings["REQUIRED"] = facts.settings["TOOLS"] = {};
    for (const auto& tool : spec_.tools) facts.settings["TOOLS"].push_back(tool.recipe);
    const auto variables = variables_of(spec_, facts);
    require_supported(asked, variables);
    Strings building = python_facts()["to_build"].texts();
    for (const auto& each : section_["requires"] ? requirements(section_["requires"], variables)
                                                 : own_requirements(to_build_, variables)) {
      facts.settings["REQUIRED"].push_back(each.name);
      building.push_back(each.name + each.versions);
    }
    const auto& recipe = spec_.recipes->at(facts.recipe, asked.where).root;
    recipe::check_needs(recipe["needs"], variables_of(spec_, facts), asked, {});
    wheels_.reads_git = wheels_.reads_git || !variables_of(spec_, facts)["READS_GIT"].empty();

    Wheels::Python python{version, packages("python", "python-" + version + "-to-build", asked, building)};
    const auto section = "python-" + version + "-to-test";
    if (recipe::holds(python_facts()["prebuilt_for"], variables)) {
      python.tester = packages("python-for-target", section, asked, packages_to_test(variables));
    } else {
      python.tester = packages("python", section, asked, packages_to_test(variables));
      python.from_source = {packages("python", "python-" + version, asked, {}), source_of_python(asked)};
    }
    wheels_.pythons.push_back(python);
  }

 private:
  std::vector<Requirement> requirements(const Strings& texts, const Location& where,
                                        const Variables& facts) const {
    Markers markers;
    for (const auto& marker : python_facts()["markers"].items) markers[marker.key] = facts.fill(marker);
    std::vector<Requirement> found;
    for (const auto& text : texts) {
      auto one = with_context(fmt::format("{}: the requirement '{}'", where.text(), text),
                              [&] { return parse_requirement(text, markers); });
      if (one) found.push_back({python_facts()["conda_names"][one->name].text_or(one->name), one->versions});
    }
    return found;
  }

  std::vector<Requirement> requirements(const Value& list, const Variables& facts) const {
    return requirements(list.texts(), list.where, facts);
  }

  // Parses requirements from pyproject.toml, so that errors point to their lines there.
  std::vector<Requirement> own_requirements(const Strings& texts, const Variables& facts) const {
    std::vector<Requirement> found;
    for (const auto& text : texts) {
      const auto before = text_.substr(0, text_.find(text) == std::string::npos ? 0 : text_.find(text));
      const Location where{file_, static_cast<int>(std::ranges::count(before, '\n')) + 1};
      std::ranges::copy(requirements({text}, where, facts), std::back_inserter(found));
    }
    return found;
  }

  void require_supported(const Value& asked, const Variables& facts) const {
    static const Pattern bound("^([=!<>~]+)([0-9.*]+)$");
    for (const auto& each : split(replace_all(supported_, " ", ""), ',')) {
      const auto parts = bound.groups(each);
      if (parts.empty() ||
          !own_requirements({fmt::format("python; python_full_version {} '{}'", parts[1], parts[2])}, facts)
               .empty())
        continue;
      throw asked.where.error(
          fmt::format("wheels.python has {}, and the project requires Python {}", asked.text, supported_),
          "Remove that version.");
    }
  }

  Strings packages_to_test(const Variables& facts) const {
    auto names = python_facts()["to_install"].texts();
    if (wheels_.test.empty()) return names;
    append(names, python_facts()["to_test"].texts());
    for (const auto& list :
         {own_requirements(to_test_, facts), requirements(section_["test_requires"], facts)}) {
      for (const auto& each : list) names.push_back(each.name + each.versions);
    }
    return names;
  }

  Use packages(const std::string& recipe, const std::string& section, const Value& asked,
               const Strings& names) {
    auto use = use_of(spec_, recipe, {.where = asked.where});
    use.section = section;
    use.settings.update({{"PYTHON", {asked.text}},
                         {"PYTHON_TAG", {"cp" + replace_all(asked.text, ".", "")}},
                         {"NAME", {section}},
                         {"PACKAGES", names}});
    add_inputs(use, {.where = asked.where}, spec_);
    spec_.package_sets.at(section).where = asked.where;
    return use;
  }

  Use source_of_python(const Value& asked) {
    const auto& recipe = spec_.recipes->at("python-from-source", asked.where);
    Strings offered;
    for (const auto& whole : recipe.versions()) offered.push_back(minor_version(whole));
    if (std::ranges::count(offered, asked.text) == 0)
      throw asked.where.error(
          fmt::format("there is no prebuilt Python for this target, and no source of {}", asked.text),
          "Choose from " + join(offered, ", ") + ".");
    auto version = asked;
    version.key = "version";
    const Value request{.kind = Value::Kind::map, .where = asked.where, .items = {version}};
    auto use = use_of(spec_, recipe.name, request);
    use.section = "python-" + asked.text + "-source";
    add_inputs(use, request, spec_);
    return use;
  }

  const Value& section_;
  Spec& spec_;
  Wheels& wheels_;
  fs::path file_;
  std::string text_;
  std::string supported_;
  Strings to_build_;
  Strings to_test_;
};

}  // namespace

void read_wheels(const Value& root, Spec& spec) {
  const auto& section = root["wheels"];
  if (!spec.has_compiler() || spec.is_native() || !spec.rootfs)
    throw section.where.error("wheels needs a cross toolchain and an image",
                              "For example: extends: manylinux2014/aarch64");
  auto& wheels = spec.wheels.emplace(Wheels{.source = read_checkout(section, "source", "wheels"),
                                            .env = section["env"].text_map(),
                                            .test = section["test"].text,
                                            .policies = policies_for(spec),
                                            .allow_functions = section["allow_functions"].texts(),
                                            .allow_files = section["allow_files"].texts(),
                                            .where = section.where});
  for (const auto& setting : section["config_settings"].items)
    wheels.config_settings[setting.key] = setting.texts();
  auto versions = section["python"].items;
  if (versions.empty())
    throw section["python"].where.error("wheels.python is empty", "For example: [3.11, 3.13]");
  std::ranges::sort(versions,
                    [](const Value& a, const Value& b) { return compare_versions(a.text, b.text) < 0; });
  WheelsReader reader(section, spec);
  for (const auto& version : versions) {
    if (wheels.pythons.empty() || wheels.pythons.back().version != version.text) reader.add_python(version);
  }
}

}  // namespace rootsmith::spec
