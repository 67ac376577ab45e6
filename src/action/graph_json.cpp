#include "action/graph_json.hpp"

#include "action/key.hpp"
#include "base/base64.hpp"
#include "base/error.hpp"

namespace rootsmith::action {
namespace {

// Graphs are walked recursively, so the length of a chain of steps is limited.
constexpr std::size_t longest_chain = 5000;

Strings names_of(const std::vector<StepPtr>& steps) {
  Strings names;
  for (const auto& step : steps) names.push_back(step->name);
  return names;
}

void put_unless_empty(Json& json, const char* key, const Json& value) {
  const bool is_empty = value.is_string() ? value.get_ref<const std::string&>().empty() : value.empty();
  if (!is_empty && value != false) json[key] = value;
}

Json download_to_json(const Download& download) {
  Json json{{"sha256", download.sha256.hex()}};
  put_unless_empty(json, "mirror", download.mirror);
  put_unless_empty(json, "path", download.path);
  put_unless_empty(json, "url", download.url);
  put_unless_empty(json, "locked", download.date);
  put_unless_empty(json, "hashed_as", download.hashed_as);
  if (download.size != 0) json["size"] = download.size;
  return json;
}

Json step_to_json(const Step& step) {
  auto json = work_to_json(step.action.work);
  json["name"] = step.name;
  for (const auto& [name, input] : step.action.inputs) json["inputs"][name] = input->name;
  for (const auto& download : step.action.downloads) json["downloads"].push_back(download_to_json(download));
  put_unless_empty(json, "group", step.group);
  put_unless_empty(json, "after", names_of(step.after));
  put_unless_empty(json, "tools", step.tools);
  put_unless_empty(json, "section", step.section);
  put_unless_empty(json, "transient", step.transient);
  return json;
}

class GraphReader {
 public:
  explicit GraphReader(const Json& json) : json_(json) {
    for (const auto& action : json.at("actions")) add_step(action);
  }

  Graph graph() const {
    Graph graph;
    for (const auto& output : json_.at("outputs")) {
      const std::string name = output.at("kind");
      const auto kind = parse_output_kind(name);
      if (!kind) throw Error("there is no output of the kind '" + name + "'");
      graph.outputs.push_back({*kind, name, output.at("file"), named(output.at("action")),
                               output.contains("detail") ? named(output["detail"]) : nullptr,
                               all_named(output.at("checks"))});
    }
    for (const auto& [name, step] : json_.at("reports").items()) graph.reports[name] = named(step);
    return graph;
  }

 private:
  StepPtr named(const std::string& name) const {
    if (const auto found = steps_.find(name); found != steps_.end()) return found->second;
    throw Error("the graph uses '" + name + "' before it lists that action");
  }

  std::vector<StepPtr> all_named(const Strings& names) const {
    std::vector<StepPtr> all;
    for (const auto& name : names) all.push_back(named(name));
    return all;
  }

  std::string text_of(const std::string& digest) const {
    auto text = bytes_from_json(json_.at("texts").at(digest));
    if (sha256(text).hex() != digest) throw Error("the graph's text " + digest + " has been changed");
    return text;
  }

  void add_step(const Json& json) {
    Step step{.name = json.at("name"),
              .group = json.value("group", ""),
              .action = {work_from_json(json, [&](const auto& digest) { return text_of(digest); })},
              .after = all_named(json.value("after", Strings())),
              .tools = json.value("tools", std::set<std::string>()),
              .section = json.value("section", ""),
              .transient = json.value("transient", false)};
    auto& depth = depths_[step.name];
    for (const auto& check : step.after) depth = std::max(depth, depths_[check->name] + 1);
    for (const auto& [name, input] : json.value("inputs", std::map<std::string, std::string>())) {
      step.action.inputs[name] = named(input);
      depth = std::max(depth, depths_[input] + 1);
    }
    if (depth > longest_chain)
      throw Error("the graph has a chain of over " + std::to_string(longest_chain) + " actions");
    for (const auto& download : json.value("downloads", Json::array()))
      step.action.downloads.push_back(download_from_json(download));
    if (!steps_.emplace(step.name, std::make_shared<const Step>(step)).second)
      throw Error("the graph has two actions named '" + step.name + "'");
  }

  const Json& json_;
  std::map<std::string, StepPtr> steps_;
  std::map<std::string, std::size_t> depths_;
};

}  // namespace

Json bytes_to_json(const std::string& bytes) {
  return is_utf8(bytes) ? Json{{"text", bytes}} : Json{{"base64", to_base64(bytes)}};
}

std::string bytes_from_json(const Json& json) {
  return json.contains("text") ? json["text"].get<std::string>()
                               : from_base64(json.at("base64").get<std::string>());
}

Json to_json(const Graph& graph) {
  Json json{{"actions", Json::array()},
            {"texts", Json::object()},
            {"outputs", Json::array()},
            {"reports", Json::object()}};
  for (const auto* step : in_order(graph.targets())) {
    json["actions"].push_back(step_to_json(*step));
    if (step->command() == nullptr) continue;
    for (const auto& [path, text] : step->command()->files)
      json["texts"][sha256(text).hex()] = bytes_to_json(text);
  }
  for (const auto& output : graph.outputs) {
    auto& entry = json["outputs"].emplace_back(Json{{"kind", output.name},
                                                    {"file", output.file},
                                                    {"action", output.step->name},
                                                    {"checks", names_of(output.checks)}});
    if (output.detail) entry["detail"] = output.detail->name;
  }
  for (const auto& [name, step] : graph.reports) json["reports"][name] = step->name;
  return json;
}

Graph graph_from_json(const Json& json) { return GraphReader(json).graph(); }

}  // namespace rootsmith::action
