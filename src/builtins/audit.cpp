#include <fmt/format.h>

#include <set>

#include "audit/audit.hpp"
#include "base/error.hpp"
#include "base/progress.hpp"
#include "builtins/functions.hpp"
#include "builtins/parameters.hpp"
#include "tree/path.hpp"

namespace rootsmith::builtins {
namespace {

// A toolchain holds files for two machines. The parameter `those`, less `except`, matches one machine's
// files. If `others` is set, all the other files are chosen instead.
tree::Tree chosen_files(Context& context) {
  const tree::Patterns those(context.words("those"));
  const tree::Patterns except(context.words("except"));
  const bool others = context.parameters.value("others", true);
  return context.take("files").filter([&](const std::string& path, const auto&) {
    return (those.match(path) && !except.match(path)) != others;
  });
}

Json system_json(const target::System& system, const target::Platform& platform) {
  Json json{{"name", system.name},
            {"libc_version", system.libc_version},
            {"target", target_json(platform.target)},
            {"kernel", platform.kernel},
            {"page_size", platform.page_size},
            {"folders", platform.folders},
            {"libraries", platform.libraries},
            {"lacked_symbols", platform.lacked_symbols}};
  if (!platform.refused_symbols.empty()) json["refused_symbols"] = platform.refused_symbols;
  return json;
}

target::System system_from(const Json& json) {
  const target::Platform platform{target_from(json.at("target")),
                                  json.at("kernel"),
                                  json.at("page_size"),
                                  json.at("folders"),
                                  json.at("libraries"),
                                  json.at("lacked_symbols"),
                                  json.value("refused_symbols", Json::object())};
  return {.name = json.at("name"),
          .libc = platform.target.architecture->libc,
          .libc_version = json.at("libc_version"),
          .platforms = {platform}};
}

audit::Policy policy_in(Context& context) {
  const auto& parameters = context.parameters;
  audit::Policy policy{.target = target_from(parameters.at("target")),
                       .installed = context.words("installed"),
                       .library_path = context.words("library_path"),
                       .allowed_functions = context.words("allow_functions"),
                       .allowed_files = context.words("allow_files"),
                       .only_glibc = parameters.value("only_glibc", false),
                       .any_cpu = parameters.value("any_cpu", false),
                       .has_derived_sysroot = parameters.value("derived", false)};
  if (parameters.contains("libraries"))
    policy.libraries = parameters["libraries"].get<target::LibraryVersions>();
  for (const auto& system : parameters.value("systems", Json::array()))
    policy.systems.push_back({system_from(system)});
  if (context.inputs.contains("policy")) {
    const auto chosen = context.contents.read_text(context.take("policy").find("system")->content.digest);
    std::erase_if(policy.systems, [&](const auto& customer) { return customer.system.name != chosen; });
  }
  if (context.inputs.contains("sysroot")) policy.sysroot = {context.take("sysroot"), &context.contents};
  for (const auto& [name, files] : context.inputs) {
    if (name.starts_with("debug ")) policy.debug.emplace_back(files, context.contents);
  }
  return policy;
}

// The entries of the parameter `remedies` for the rules that failed, or else the parameter `remedy`.
std::string remedy_for(const audit::Report& report, const Context& context) {
  const auto known = context.parameters.value("remedies", Json::object());
  std::set<std::string> remedies;
  for (const auto& file : report.files) {
    for (const auto& finding : file.findings) {
      if (known.contains(finding.rule)) remedies.insert(known[finding.rule]);
    }
  }
  return remedies.empty() ? context.word("remedy") : join({remedies.begin(), remedies.end()}, "\n  ");
}

}  // namespace

Json policy_json(const audit::Policy& policy) {
  auto systems = Json::array();
  for (const auto& customer : policy.systems)
    systems.push_back(
        system_json(customer.system, *customer.system.platform_for(*policy.target.architecture)));
  auto target = target_json(policy.target);
  target["multiarch"] = policy.target.architecture->multiarch;
  return {{"target", target},
          {"libraries", audit::libraries_of_target(policy)},
          {"systems", systems},
          {"installed", policy.installed},
          {"library_path", policy.library_path},
          {"allow_functions", policy.allowed_functions},
          {"allow_files", policy.allowed_files},
          {"only_glibc", policy.only_glibc},
          {"any_cpu", policy.any_cpu},
          {"derived", policy.has_derived_sysroot}};
}

std::string audit_implementation(const Json&) { return audit::rules_digest(); }

tree::Tree audit_files(Context& context) {
  const auto report =
      audit::audit_tree(chosen_files(context), context.contents, policy_in(context), context.threads);
  if (!report.passed())
    throw Error(context.word("complaint") + "\n" + report.text(), remedy_for(report, context));
  for (const auto& [rule, what, files] : report.unchecked) {
    if (!context.parameters.value("warns", false)) break;
    if (rule == "library") progress::warn(context.name + ": not checked: " + what);
    if (rule == "unproven")
      progress::warn(
          fmt::format("{}: {} may need a newer CPU. `rootsmith audit` shows the code, and a test on the "
                      "oldest CPU settles it",
                      context.name, join(files, ", ")));
  }
  return {};
}

}  // namespace rootsmith::builtins
