#include "explain/documents.hpp"

#include "action/graph_json.hpp"
#include "action/key.hpp"
#include "explain/content.hpp"
#include "lock/changes.hpp"

namespace rootsmith::explain {
namespace {

// Calls `report` for each key whose values differ. A missing one is null.
void each_differing_key(const Json& before, const Json& after,
                        const std::function<void(const std::string&, const Json&, const Json&)>& report) {
  auto keys = before;
  keys.update(after);
  for (const auto& item : keys.items()) {
    const auto old = before.value(item.key(), Json());
    const auto now = after.value(item.key(), Json());
    if (old != now) report(item.key(), old, now);
  }
}

void add_settings(Findings& findings, const std::string& name, const Json& before, const Json& after) {
  if (!before.is_object() || !after.is_object())
    return findings.push_back({"setting", name, {before.dump() + " -> " + after.dump()}});
  each_differing_key(before, after, [&](const std::string& key, const Json& old, const Json& now) {
    add_settings(findings, name.empty() ? key : name + "." + key, old, now);
  });
}

// Each step's action, by name. Inputs are left out, so that a change shows only in the step where it starts.
Json actions_in(const Json& manifest) {
  auto actions = Json::object();
  const auto graph = action::graph_from_json(manifest.at("graph"));
  for (const auto* step : in_order(graph.targets())) actions[step->short_name()] = describe(step->action, {});
  return actions;
}

Findings compare_graphs(const Json& before, const Json& after) {
  Findings findings;
  each_differing_key(actions_in(before), actions_in(after),
                     [&](const std::string& name, const Json& old, const Json& now) {
                       auto& details = findings.emplace_back(Finding{"step", name}).details;
                       if (old.is_null() || now.is_null())
                         return details.push_back(old.is_null() ? "added" : "removed");
                       std::ranges::copy(action::changed_fields(old, now), std::back_inserter(details));
                     });
  return findings;
}

}  // namespace

Findings compare_settings(const Json& before, const Json& after) {
  Findings findings;
  add_settings(findings, "", before, after);
  return findings;
}

Findings compare_locks(const lock::Lock& before, const lock::Lock& after) {
  Findings findings;
  for (const auto& [section, summary, packages] : lock::changes_between(before, after)) {
    findings.push_back({"lock", section, summary.empty() ? packages : Strings{summary}});
    for (auto& line : findings.back().details) std::erase(line, '`');
  }
  if (findings.empty() && before != after)
    findings.push_back({"lock", "the same files", {"their addresses, dates or requests differ"}});
  return findings;
}

Findings compare_listings(const Json& before, const Json& after) {
  Findings findings;
  each_differing_key(before, after, [&](const std::string& path, const Json& old, const Json& now) {
    const auto content = [](const std::string& line) { return line.substr(line.find(' ') + 1); };
    findings.push_back({old.is_null()                  ? "added"
                        : now.is_null()                ? "removed"
                        : content(old) == content(now) ? "metadata"
                                                       : "content",
                        path});
  });
  return findings;
}

Findings compare_manifest_inputs(Json before, Json after) {
  const auto lock_of = [](const Json& manifest) {
    return lock::parse(manifest.at("lock").get<std::string>(), "the manifest's lock");
  };
  auto findings = compare_locks(lock_of(before), lock_of(after));
  each_differing_key(before.at("files"), after.at("files"),
                     [&](const std::string& path, const Json& old, const Json& now) {
                       auto& details = findings.emplace_back(Finding{"recipe", path}).details;
                       if (old.is_null() || now.is_null()) {
                         details = {old.is_null() ? "added" : "removed"};
                       } else if (old.value("text", "") != now.value("text", "")) {
                         details = explain_content(old.value("text", ""), now.value("text", ""));
                       }
                     });
  const auto steps =
      before.contains("graph") && after.contains("graph") ? compare_graphs(before, after) : Findings();
  for (const auto* key : {"lock", "files", "graph", "outputs"}) {
    before.erase(key);
    after.erase(key);
  }
  add_findings(findings, compare_settings(before, after));
  // A change to the spec, the lock or a script says more than the steps that it moved.
  return findings.empty() ? steps : findings;
}

}  // namespace rootsmith::explain
