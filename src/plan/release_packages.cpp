#include "plan/release_packages.hpp"

#include <fmt/format.h>

#include "base/pattern.hpp"
#include "plan/holdings.hpp"
#include "plan/release.hpp"
#include "spec/recipe_variables.hpp"
#include "spec/release_section.hpp"

namespace rootsmith::plan {
namespace {

// dpkg and rpm keep '-' for their own revision. They put 1.0~rc1 before 1.0, and 1.0+p1 after it.
std::string package_version(std::string version) {
  static const Pattern early(
      "^([0-9._]*[0-9])[-._]?((alpha|beta|dev|pre|rc|RC|snapshot|SNAPSHOT|[ab][0-9]).*)$");
  version.erase(0, version.find_first_not_of("vV"));
  if (const auto parts = early.groups(version); !parts.empty()) version = parts[1] + "~" + parts[2];
  return replace_all(replace_all(version, "_", "."), "-", "+");
}

class PackagesPlan {
 public:
  PackagesPlan(Planner& planner, Finished finished, StepPtr holdings, std::vector<StepPtr> checks)
      : planner_(planner),
        spec_(planner.spec),
        finished_(std::move(finished)),
        holdings_(std::move(holdings)),
        checks_(std::move(checks)) {}

  void add(const std::string& form, bool is_debug) {
    const std::string debug = is_debug ? "-debug" : "";
    if (form == "tar") {
      outputs.push_back(release_tarball(planner_, "release" + debug, folder(is_debug)));
      return;
    }
    const auto& machine = spec::release_machine(spec_);
    auto use = planner_.recipes.use("release", spec_.release->about);
    use.settings.update({{"NAME", {spec_.name}},
                         {"PACKAGE", {spec_.base_name}},
                         {"RELEASE", {release_name(planner_)}},
                         {"PACKAGE_VERSION", {package_version(release_version(planner_))}},
                         {"PART", {is_debug ? "debug" : "main"}},
                         {"DEBIAN_MACHINE", {machine.debian}},
                         {"RPM_MACHINE", {machine.rpm}}});
    const auto files = form == "zip" ? with_modes(folder(is_debug), is_debug) : installed();
    outputs.push_back(
        {.kind = action::OutputKind::release,
         .name = "release-" + form + debug,
         .file = variables_of(spec_, use).fill(fmt::format("@{}_FILE@", upper_case(form)), use.where),
         .step = planner_.recipes.step(use.at_step(form), {.collected = files, .after = checks_})});
  }

  std::vector<action::Output> outputs;

 private:
  // What a tarball holds.
  StepPtr folder(bool is_debug) {
    const auto name = release_name(planner_);
    std::vector<Piece> pieces{{is_debug ? finished_.debug : finished_.files, name}};
    if (!is_debug) pieces.insert(pieces.begin(), {holdings_, name, "beside"});
    auto step = compose_step(is_debug ? "folder of debug data" : "release", pieces);
    step.after = checks_;
    return planner_.steps.add(step);
  }

  StepPtr with_modes(const StepPtr& files, bool is_debug) {
    return planner_.steps.add(builtin_step(is_debug ? "debug data to zip" : "release to zip",
                                           "package-layout", {{"as_it_is", true}}, {{"files", files}}));
  }

  StepPtr installed() {
    const auto& release = *spec_.release;
    auto step = builtin_step("the release as it is installed", "package-layout",
                             {{"name", spec_.base_name}, {"prefix", release.prefix}},
                             {{"files", finished_.files},
                              {"debug", finished_.debug},
                              {"held", holdings_},
                              {"source", planner_.steps.local("source", release.source.place)},
                              {"sysroot", debian_binaries_of(planner_, "sysroot")}});
    step.tools = {"sysroot"};
    if (!step.action.inputs.contains("sysroot")) step.tools.clear();
    return planner_.steps.add(step, release.where);
  }

  Planner& planner_;
  const spec::Spec& spec_;
  Finished finished_;
  StepPtr holdings_;
  std::vector<StepPtr> checks_;
};

}  // namespace

action::Output release_tarball(Planner& planner, const std::string& name, const StepPtr& files) {
  const bool gzip = planner.spec.release->gzip;
  return {.kind = action::OutputKind::release,
          .name = name,
          .file = release_name(planner) + "-" + name + (gzip ? ".tar.gz" : ".tar.zst"),
          .step = planner.steps.add(builtin_step(
              "pack " + name, "pack", {{"compression", gzip ? "gzip" : "zstd"}}, {{"files", files}})),
          .detail = files};
}

std::vector<action::Output> plan_packages(Planner& planner, const Finished& finished, const StepPtr& holdings,
                                          const std::vector<StepPtr>& checks) {
  PackagesPlan plan(planner, finished, holdings, checks);
  for (const auto& form : planner.spec.release->packages) {
    plan.add(form, false);
    if (finished.debug) plan.add(form, true);
  }
  return plan.outputs;
}

}  // namespace rootsmith::plan
