#include "action/key.hpp"

#include "action/parts.hpp"
#include "base/secrets.hpp"

namespace rootsmith::action {

NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(Mount, at, input, writable)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(Emulation, input, program, name, elf_machine, big_endian, cpu)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(Builtin, name, revision, parameters, implementation)
// work_to_json adds the rest.
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(Command, sandbox, platform, root, mounts, as_root, workdir, arguments,
                                   environment, environment_input, result, collect, volatile_files)

Json work_to_json(const std::variant<Builtin, Command>& work) {
  if (const auto* builtin = std::get_if<Builtin>(&work)) return {{"builtin", *builtin}};
  const auto& command = std::get<Command>(work);
  Json json = command;
  json["files"] = Json::object();
  for (const auto& [path, text] : command.files) json["files"][path] = sha256(text).hex();
  if (command.emulation) json["emulation"] = *command.emulation;
  if (command.emulation && !command.emulation->launcher.empty())
    json["emulation"]["launcher"] = command.emulation->launcher;
  if (command.emulation && !(command.emulation->magic + command.emulation->mask).empty())
    json["emulation"].update({{"magic", command.emulation->magic}, {"mask", command.emulation->mask}});
  if (!command.side_result.empty()) json["side_result"] = command.side_result;
  if (command.keeps_modes) json["keeps_modes"] = true;
  if (command.keeps_names) json["keeps_names"] = true;
  if (command.keeps_attributes) json["keeps_attributes"] = true;
  return {{"command", json}};
}

std::variant<Builtin, Command> work_from_json(const Json& json,
                                              const std::function<std::string(const std::string&)>& text_of) {
  if (json.contains("builtin")) return json["builtin"].get<Builtin>();
  const auto& fields = json.at("command");
  auto command = fields.get<Command>();
  for (const auto& [path, digest] : fields.at("files").items()) command.files[path] = text_of(digest);
  if (fields.contains("emulation")) {
    command.emulation = fields["emulation"].get<Emulation>();
    command.emulation->launcher = fields["emulation"].value("launcher", "");
    command.emulation->magic = fields["emulation"].value("magic", "");
    command.emulation->mask = fields["emulation"].value("mask", "");
  }
  command.side_result = fields.value("side_result", "");
  command.keeps_modes = fields.value("keeps_modes", false);
  command.keeps_names = fields.value("keeps_names", false);
  command.keeps_attributes = fields.value("keeps_attributes", false);
  return command;
}

bool has_secrets(const Command& command) {
  const auto has_one = [](const auto& item) { return secrets::has_stand_in(item.second); };
  return std::ranges::any_of(command.environment, has_one) || std::ranges::any_of(command.files, has_one);
}

Command with_secrets(Command command, bool strictly) {
  for (auto* texts : {&command.environment, &command.files}) {
    for (auto& item : *texts) item.second = secrets::revealed(item.second, strictly);
  }
  return command;
}

Json describe(const Action& action, const InputDigests& inputs) {
  auto json = work_to_json(action.work);
  json["inputs"] = Json::object();
  json["downloads"] = Json::array();
  for (const auto& [name, digest] : inputs) json["inputs"][name] = digest.hex();
  for (const auto& download : action.downloads) json["downloads"].push_back(download.sha256.hex());
  // A secret's value may affect the result, so it is part of the key.
  if (const auto* command = std::get_if<Command>(&action.work); command != nullptr && has_secrets(*command))
    json["secrets"] = key_of(work_to_json(with_secrets(*command, false))).hex();
  return json;
}

Digest key_of(const Json& described) {
  // CBOR, unlike JSON text, keeps strings that are not UTF-8 apart.
  std::string bytes;
  Json::to_cbor(described, bytes);
  return sha256(bytes);
}

std::map<const Step*, Digest> recipe_keys(const std::vector<StepPtr>& targets) {
  std::map<const Step*, Digest> keys;
  for (const auto* step : in_order(targets)) {
    const auto local = step->local_tree();
    keys[step] = local ? *local : key_of({{"recipe", describe(step->action, *known_inputs(*step, keys))}});
  }
  return keys;
}

std::set<std::string> changed_fields(const Json& before, const Json& after) {
  static const std::set<std::string> maps{"environment", "files", "inputs", "parameters"};
  std::set<std::string> changed;
  for (const auto& change : Json::diff(before, after)) {
    auto path = split(change["path"].get<std::string>(), '/');
    if (path.size() > 1 && (path[0] == "command" || path[0] == "builtin")) path.erase(path.begin());
    path.resize(path.size() > 1 && maps.contains(path[0]) ? 2 : 1);
    changed.insert(replace_all(join(path, "/"), "~1", "/"));
  }
  return changed;
}

}  // namespace rootsmith::action
