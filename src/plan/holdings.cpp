#include "plan/holdings.hpp"

#include <fmt/format.h>

namespace rootsmith::plan {
namespace {

class HoldingsPlan {
 public:
  HoldingsPlan(Planner& planner, const StepPtr& files, const StepPtr& build, const Project& project,
               const StepPtr& image)
      : planner_(planner), spec_(planner.spec) {
    const auto has_build_root = spec_.package_sets.contains("build-root");
    const auto debian = has_build_root ? planner.recipes.step(planner.recipes.use("build-root")) : image;
    common_licences_ = select("Debian's common licences", debian, "usr/share/common-licenses");
    inputs_ = {{"files", files}, {"links", build}, {"dependency licences", project.licences}};
    add("source", "", {{"files", project.source}});
  }

  void add_libraries(const Toolchain& toolchain) {
    for (const auto& library : spec_.libraries) {
      const auto built = toolchain.libraries.find(library.name);
      if (built == toolchain.libraries.end()) continue;
      auto& origin = add("library", library.build.section,
                         {{"files", built->second.files},
                          {"links", built->second.link_records},
                          {"licences", licences_of(library.build)}});
      origin["name"] = library.name;
      const auto& settings = library.build.settings;
      origin["is_marked"] =
          settings.contains("MARKED_HEADERS") && !settings.words("MARKED_HEADERS", {}).empty();
    }
  }

  void add_tools(const Toolchain& toolchain) {
    inputs_["runtime licences"] = select("licences of the runtimes", toolchain.tools, "share/licences");
    for (std::size_t i = 0; i < spec_.tools.size(); ++i) {
      const auto& section = spec_.tools[i].section;
      const auto licences = licences_of(spec_.tools[i]);
      auto& origin = add("tool", section, {{"files", toolchain.each_tool[i]}, {"licences", licences}});
      origin["is_linked"] = spec_.origins.contains(section) && !spec_.origins.at(section).linked.empty();
      if (licences) origin["name"] = section;
    }
  }

  void add_sysroot(const StepPtr& system) {
    for (const auto& use : spec_.sysroot->additions) {
      if (planner_.pins.has_any(use.section))
        add("system", use.section, {{"files", planner_.recipes.step(use)}});
    }
    if (const auto& libc = spec_.sysroot->built) {
      add("system", libc->section, {{"files", system}, {"licences", licences_of(*libc)}})["name"] =
          libc->recipe;
    } else {
      add("system", "sysroot", {{"files", system}});
    }
  }

  void add_image(const StepPtr& image) { add("system", "rootfs", {{"files", image}}); }

  StepPtr finish(const std::string& what) {
    auto step = builtin_step("what " + what + " holds", "holdings",
                             {{"origins", origins_}, {"records", link_records_folder}}, inputs_);
    for (const auto& input : step.action.inputs) step.tools.insert(input.first);
    return planner_.steps.add(step);
  }

 private:
  StepPtr select(const std::string& what, const StepPtr& files, const std::string& folder) {
    return planner_.steps.add(
        builtin_step(what, "select", {{"include", Strings{folder}}}, {{"files", files}}));
  }

  StepPtr licences_of(const recipe::Use& use) {
    const bool has_step = bool(planner_.recipes.recipe(use).root["steps"]["licences"]);
    return has_step ? planner_.recipes.step(use.at_step("licences")) : nullptr;
  }

  Json& add(const std::string& kind, const std::string& section, std::map<std::string, StepPtr> trees) {
    if (spec_.package_sets.contains(section) && planner_.pins.has_any(section)) {
      auto step = planner_.pins.over_packages("binaries of " + section + " packages", "package-binaries", {},
                                              section, planner_.pins.of(section));
      step.action.inputs["common"] = common_licences_;
      trees["packages"] = planner_.steps.add(step);
    }
    for (const auto& [name, tree] : trees) inputs_[fmt::format("{} {}", origins_.size(), name)] = tree;
    return origins_.emplace_back(Json{{"kind", kind}, {"section", section}});
  }

  Planner& planner_;
  const spec::Spec& spec_;
  StepPtr common_licences_;
  Json origins_ = Json::array();
  std::map<std::string, StepPtr> inputs_;
};

}  // namespace

StepPtr plan_holdings(Planner& planner, const std::string& what, const StepPtr& files, const StepPtr& build,
                      const Project& project, const ReleaseGround& ground) {
  HoldingsPlan plan(planner, files, build, project, ground.image.root);
  if (ground.toolchain) {
    plan.add_libraries(*ground.toolchain);
    plan.add_tools(*ground.toolchain);
  }
  if (ground.system) plan.add_sysroot(ground.system);
  plan.add_image(ground.image.root);
  return plan.finish(what);
}

StepPtr list_of_held(Planner& planner, const std::string& what, const StepPtr& holdings) {
  return planner.steps.add(builtin_step("list of what " + what + " holds", "select",
                                        {{"include", Strings{"held.json"}}}, {{"files", holdings}}));
}

StepPtr debian_binaries_of(Planner& planner, const std::string& section) {
  if (!planner.spec.package_sets.contains(section) || !planner.pins.has_any(section)) return nullptr;
  const auto& packages = planner.pins.of(section);
  if (packages[0].format != lock::Format::deb) return nullptr;
  return planner.steps.add(planner.pins.over_packages("libraries of " + section + " packages",
                                                      "package-binaries", {}, section, packages));
}

}  // namespace rootsmith::plan
