#include "plan/rootfs.hpp"

#include <fmt/format.h>

#include "base/base64.hpp"
#include "builtins/parameters.hpp"
#include "packages/base_image.hpp"
#include "spec/recipe_variables.hpp"
#include "spec/standalone.hpp"
#include "tree/path.hpp"

namespace rootsmith::plan {
namespace {

// Where a command that changes a system finds what it is handed.
constexpr auto handover_folder = "run/rootsmith";

class RootfsPlan {
 public:
  explicit RootfsPlan(Planner& planner)
      : planner_(planner),
        rootfs_(*planner.spec.rootfs),
        use_(planner.recipes.use("rootfs")),
        recipe_(planner.recipes.recipe(use_).root),
        variables_(variables_of(planner.spec, use_)) {}

  StepPtr result() {
    auto system = rootfs_.configure ? install_debian() : only_unpack();
    if (!rootfs_.files.empty() || !rootfs_.users.empty()) system = with_additions(system);
    int number = 0;
    for (const auto& command : rootfs_.commands)
      system = planner_.steps.add(
          change(fmt::format("rootfs command {}", ++number), system, {"/bin/sh", "-ec", command}, ""),
          rootfs_.where);
    return system;
  }

  StepPtr guess() {
    if (!rootfs_.configure || planner_.spec.base) return nullptr;
    const auto& locked = planner_.pins.of("rootfs");
    auto parameters = builtins::Selection::of(planner_.spec.package_sets.at("rootfs")).json();
    parameters["merged_folders"] = merged_folders(locked);
    return add(
        planner_.pins.over_packages("guess at the rootfs", "debian-guess", parameters, "rootfs", locked));
  }

  StepPtr inventory(const StepPtr& system) {
    Json parameters = Json::object();
    for (const auto& repository : planner_.spec.package_sets.at("rootfs").repositories) {
      for (const auto& known : fact("SUITES")) {
        if (const auto words = split(known, ' '); words.at(0) == repository.suite)
          parameters.emplace("assumed", Strings(words.begin() + 1, words.end()));
      }
    }
    return over_system("inventory of the rootfs", "inventory", parameters, system);
  }

 private:
  StepPtr add(const Step& step) { return planner_.steps.add(step); }
  const Strings& fact(const std::string& name) const { return variables_.words(name, recipe_.where); }

  // An RPM's header is not in its tree.
  StepPtr over_system(const std::string& what, const std::string& builtin, const Json& parameters,
                      const StepPtr& system) {
    const auto& locked = planner_.pins.of("rootfs");
    auto step = planner_.pins.over_packages(what, builtin, parameters, "rootfs", locked);
    step.action.inputs["system"] = system;
    step.section = "rootfs";
    for (const auto& package : locked) {
      if (package.format == lock::Format::rpm) step.action.downloads.push_back(package.download);
    }
    return add(step);
  }

  StepPtr only_unpack() {
    const auto& locked = planner_.pins.of("rootfs");
    const auto stand_ins = fact("STAND_INS");
    auto system = planner_.pins.merged("merge rootfs packages", "rootfs", locked, {{"alternatives", true}});
    if (const auto base = base_root(planner_))
      system =
          add(builtin_step("packages over the base", "over-base", {}, {{"base", base}, {"files", system}}));
    if (locked.empty() || stand_ins.empty()) return system;
    return over_system(
        "record rootfs packages", "record-packages",
        {{"stand_ins", stand_ins}, {"exclude", planner_.spec.package_sets.at("rootfs").exclude}}, system);
  }

  Step change(const std::string& what, const StepPtr& system, const Strings& arguments,
              const std::string& handed) {
    action::Command command{.mounts = {{handover_folder, handed, false}},
                            .arguments = arguments,
                            .volatile_files = fact("VOLATILE_FILES"),
                            .keeps_attributes = !fact("KEEPS_ATTRIBUTES").empty()};
    command.volatile_files.emplace_back(handover_folder);
    return step_in_system(planner_, what, {system}, command);
  }

  Strings merged_folders(const std::vector<lock::Package>& locked) const {
    const auto merges = [&](const auto& package) {
      return std::ranges::count(fact("MERGED_USR_PACKAGES"), package.name) > 0;
    };
    if (std::ranges::none_of(locked, merges)) return {};
    return {"bin", "sbin", "lib", split(rootfs_.architecture->loader, '/').at(0)};
  }

  Step for_dpkg(const std::string& what, const std::string& builtin, Json parameters) {
    const auto& locked = planner_.pins.of("rootfs");
    parameters["first"] = fact("FIRST_PACKAGES");
    auto step = planner_.pins.over_packages(what, builtin, std::move(parameters), "rootfs", locked);
    step.section = "rootfs";
    for (const auto& package : locked) step.action.downloads.push_back(package.download);
    return step;
  }

  // This takes two steps. The key of a single transient step would change with any package, essential or not.
  Step archives_of(bool essential) {
    const std::string which = essential ? "essential packages" : "other packages";
    const auto rounds = add(for_dpkg("order of " + which, "debian-rounds", {{"essential", essential}}));
    return builtin_step(which + " for dpkg", "debian-repack", {{"gzip_control", true}}, {{"rounds", rounds}});
  }

  StepPtr install(const std::string& what, const StepPtr& system, Step archives) {
    const auto script =
        recipe::recipe_file(recipe_["variables"]["DEBIAN_SCRIPT"], join(fact("DEBIAN_SCRIPT"), ""));
    auto step =
        change(what, system, {"/bin/sh", "-c", planner_.recipes.read(script), "configure"}, "archives");
    archives.transient = true;
    step.action.inputs["archives"] = add(archives);
    return add(step);
  }

  StepPtr install_debian() {
    auto& pins = planner_.pins;
    const auto& locked = pins.of("rootfs");
    if (std::ranges::any_of(locked, [](const auto& each) { return each.format != lock::Format::deb; }))
      throw rootfs_.where.error("only the scripts of Debian packages can be run", "Set 'configure: false'.");
    const auto with_dpkg =
        planner_.spec.base
            ? base_root(planner_)
            : add(pins.over_packages("essential packages", "debian-essentials",
                                     {{"merged_folders", merged_folders(locked)}}, "rootfs", locked));
    StepPtr installed;
    if (planner_.spec.base || fact("ESSENTIAL_APART").empty()) {
      installed = install("install rootfs packages", with_dpkg,
                          for_dpkg("packages for dpkg", "debian-archives", {{"gzip_control", true}}));
    } else {
      // The essential packages have their own step, which stays cached through most changes to the list of
      // packages.
      const auto essential = install("install essential packages", with_dpkg, archives_of(true));
      installed = install("install rootfs packages", essential, archives_of(false));
    }
    return add(builtin_step("select rootfs files", "select",
                            builtins::Selection::of(planner_.spec.package_sets.at("rootfs")).json(),
                            {{"files", installed}}));
  }

  StepPtr with_additions(const StepPtr& system) {
    Json parameters{{"users", Json::array()}, {"files", Json::array()}};
    std::map<std::string, StepPtr> inputs{{"system", system}};
    for (const auto& user : rootfs_.users) {
      parameters["users"].push_back({{"name", user.name},
                                     {"uid", user.uid},
                                     {"gid", user.gid},
                                     {"home", user.home},
                                     {"shell", user.shell}});
    }
    for (const auto& file : rootfs_.files) {
      const auto index = std::to_string(parameters["files"].size());
      auto& json =
          parameters["files"].emplace_back(Json{{"path", file.path}, {"uid", file.uid}, {"gid", file.gid}});
      if (file.mode) json["mode"] = *file.mode;
      if (file.text) json["text"] = *file.text;
      if (!file.link.empty()) json["link"] = file.link;
      for (const auto& [name, value] : file.attributes) json["attributes"][name] = to_base64(value);
      if (file.from.empty()) continue;
      const auto place = spec::standalone_place(file.from, file.key);
      inputs[index] = planner_.steps.local("added file " + index, tree::parent_of(place));
      json.update({{"input", index}, {"name", tree::name_of(place)}});
    }
    return add(builtin_step("add users and files", "add-to-system", parameters, inputs));
  }

  Planner& planner_;
  const spec::Rootfs& rootfs_;
  recipe::Use use_;
  const spec::Value& recipe_;
  recipe::Variables variables_;
};

}  // namespace

StepPtr base_blobs(Planner& planner) {
  if (!planner.spec.base) return nullptr;
  Strings names;
  std::vector<Download> downloads;
  for (const auto& pin : planner.pins.of(packages::base_section)) {
    names.push_back(pin.name);
    downloads.push_back(pin.download);
  }
  auto step = builtin_step("base image", "downloads", {{"names", names}});
  step.section = packages::base_section;
  step.action.downloads = downloads;
  return planner.steps.add(std::move(step));
}

StepPtr base_root(Planner& planner) {
  if (!planner.spec.base) return nullptr;
  auto step = builtin_step("unpack base image", "unpack-layers", {});
  step.section = packages::base_section;
  for (const auto& pin : planner.pins.of(packages::base_section)) {
    if (pin.name.starts_with("layer-")) step.action.downloads.push_back(pin.download);
  }
  return planner.steps.add(std::move(step));
}

Step step_in_system(Planner& planner, const std::string& what, const Piece& system, action::Command command) {
  const auto& spec = planner.spec;
  Step step{.name = what};
  command.platform = spec.builder->triple;
  command.root = add_pieces(step, {system});
  command.as_root = true;
  step.action.work = std::move(command);
  if (!spec.has_foreign_image()) return step;
  const auto& machine = *spec.rootfs->architecture;
  const bool is_target = spec.target && spec.target->architecture == &machine;
  planner.recipes.emulate(step, machine, is_target ? qemu_cpu(*spec.target) : machine.image_qemu_model);
  return step;
}

StepPtr plan_rootfs(Planner& planner) { return RootfsPlan(planner).result(); }

StepPtr guess_rootfs(Planner& planner) { return RootfsPlan(planner).guess(); }

StepPtr plan_inventory(Planner& planner, const StepPtr& rootfs) {
  return RootfsPlan(planner).inventory(rootfs);
}

}  // namespace rootsmith::plan
