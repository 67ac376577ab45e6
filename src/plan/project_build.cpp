#include "plan/project_build.hpp"

#include "tree/path.hpp"

namespace rootsmith::plan {
namespace {

StepPtr written(Planner& planner, const std::string& what, const std::map<std::string, std::string>& texts) {
  auto files = Json::object();
  for (const auto& [path, text] : texts) files[path] = {{"text", text}};
  return planner.steps.add(builtin_step(what, "write", {{"files", files}}));
}

StepPtr offered_files(Planner& planner, const std::string& place,
                      const std::vector<dependencies::Needs>& all) {
  std::vector<Piece> pieces;
  std::map<std::string, std::string> texts;
  for (const auto& needs : all) {
    for (const auto& [at, unpacking] : needs.downloads) {
      auto step = builtin_step(unpacking.what, unpacking.builtin, unpacking.parameters);
      step.group = "unpack dependencies";
      step.action.downloads = {unpacking.download};
      pieces.push_back({planner.steps.add_numbered(step), at});
    }
    for (const auto& [at, dependency] : needs.checkouts)
      pieces.push_back(
          {planner.steps.local(place + "'s commit " + dependency.commit, place_of_checkout(place, at)), at});
    texts.insert(needs.texts.begin(), needs.texts.end());
  }
  pieces.push_back({written(planner, "lists of the dependencies of " + place, texts)});
  return planner.steps.compose("dependencies of " + place, pieces);
}

StepPtr licences_of_dependencies(Planner& planner, const std::string& place, const Project& project,
                                 const std::vector<dependencies::Needs>& all) {
  auto listed = Json::object();
  std::map<std::string, StepPtr> inputs{{"offered", project.dependencies}};
  for (const auto& needs : all) {
    for (const auto& each : needs.dependencies) {
      listed[each.fact()] = {{"input", each.is_vendored ? "source" : "offered"}, {"folder", each.place}};
      if (!each.top.empty()) listed[each.fact()]["top"] = each.top;
      if (each.is_vendored) inputs["source"] = project.source;
    }
  }
  return planner.steps.add(builtin_step("licences of the dependencies of " + place, "dependency-licences",
                                        {{"dependencies", listed}}, inputs));
}

}  // namespace

Project plan_project(Planner& planner, const spec::Checkout& checkout) {
  const auto& place = checkout.place;
  Project project{planner.steps.local(place, place)};
  const auto found = planner.local_files.needs.find(place);
  if (found == planner.local_files.needs.end()) return project;
  const auto& all = found->second;
  for (const auto& needs : all) {
    project.settings.insert(needs.settings.begin(), needs.settings.end());
    project.environment.insert(needs.environment.begin(), needs.environment.end());
  }
  project.dependencies = offered_files(planner, place, all);
  project.licences = licences_of_dependencies(planner, place, project, all);
  const auto laid_out = planner.steps.compose(
      place + " with its dependencies",
      {{written(planner, "settings for the dependencies of " + place, project.settings)},
       {project.dependencies, dependencies::folder},
       {project.source, "workspace"}});
  for (std::size_t i = 0; i < all.size(); ++i) {
    auto check = planner.spec.added.dependencies.at(i).check;
    check.environment = project.environment;
    for (const auto& folder : all[i].projects) {
      check.environment["PROJECT"] = folder;
      project.checks.push_back(planner.recipes.step(check, {.collected = laid_out}));
    }
  }
  return project;
}

Step project_build(Planner& planner, const std::string& what, const Project& project,
                   const ReleaseGround& ground, action::Command command) {
  command.mounts.insert(command.mounts.begin(),
                        {{"workspace", "source"}, {"var/tmp"}, {link_records_folder}});
  // Some build scripts write beside their source.
  if (project.dependencies) command.mounts.push_back({dependencies::folder, "dependencies"});
  command.workdir = "/workspace";
  command.keeps_names = true;
  command.side_result = link_records_folder;
  command.environment["ROOTSMITH_LINK_RECORDS"] = "/" + link_records_folder;
  command.environment.insert(project.environment.begin(), project.environment.end());
  command.files.insert(project.settings.begin(), project.settings.end());
  auto build = step_in_image(planner, what, ground.image, command);
  build.action.inputs["source"] = project.source;
  if (project.dependencies) build.action.inputs["dependencies"] = project.dependencies;
  build.after = project.checks;
  build.after.insert(build.after.end(), ground.checks.begin(), ground.checks.end());
  return build;
}

}  // namespace rootsmith::plan
