#include "remote/action.hpp"

#include "tree/path.hpp"

namespace rootsmith::remote {

Action describe_action(const tree::Tree& folder, const Strings& arguments, const store::RemoteServer& server,
                       bool uses_cache, unsigned timeout, tree::Contents& contents) {
  Action described{.uses_cache = uses_cache};
  const auto add = [&](const google::protobuf::MessageLite& message) {
    described.name = contents.add_text(message.SerializeAsString());
    described.blobs[described.name.digest] = described.name.size;
    return to_message(described.name);
  };

  std::map<std::string, api::Directory> directories{{"", {}}};
  for (const auto& [path, entry] : folder.entries()) {
    auto& parent = directories[tree::parent_of(path)];
    const auto name = path.substr(path.rfind('/') + 1);
    if (entry.kind == tree::Kind::directory) {
      parent.add_directories()->set_name(name);
      continue;
    }
    auto& file = *parent.add_files();
    file.set_name(name);
    *file.mutable_digest() = to_message(entry.content);
    file.set_is_executable((entry.mode & 0100) != 0);
    described.blobs[entry.content.digest] = entry.content.size;
  }
  const std::function<api::Digest(const std::string&)> add_directory = [&](const std::string& path) {
    auto& directory = directories[path];
    for (auto& child : *directory.mutable_directories())
      *child.mutable_digest() = add_directory(tree::join_path(path, child.name()));
    return add(directory);
  };

  api::Command command;
  command.mutable_arguments()->Add(arguments.begin(), arguments.end());
  // Servers of version 2.0 read the first two, and later ones the others.
  command.add_output_files(store::worker_tree);
  command.add_output_directories(store::worker_files);
  command.add_output_paths(store::worker_files);
  command.add_output_paths(store::worker_tree);
  for (const auto& [name, value] : server.properties) {
    auto& property = *command.mutable_platform()->add_properties();
    property.set_name(name);
    property.set_value(value);
  }

  api::Action action;
  *action.mutable_command_digest() = add(command);
  *action.mutable_input_root_digest() = add_directory("");
  if (command.has_platform()) *action.mutable_platform() = command.platform();
  if (timeout > 0) action.mutable_timeout()->set_seconds(timeout);
  action.set_do_not_cache(!uses_cache);
  add(action);
  return described;
}

}  // namespace rootsmith::remote
