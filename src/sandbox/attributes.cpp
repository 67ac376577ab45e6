// The part of Owners that keeps extended attributes, which the host's file system may lack or rewrite.
#include <linux/limits.h>

#include "sandbox/call_form.hpp"
#include "sandbox/owners.hpp"

namespace rootsmith::sandbox {
namespace {

// With a size of 0, the caller asks how much room it needs.
Answer hand_over(const Call& call, int buffer_argument, const std::string& bytes) {
  const auto room = call.arguments.at(buffer_argument + 1);
  if (room == 0 || bytes.empty()) return {std::ssize(bytes)};
  if (room < bytes.size()) return {-ERANGE};
  return {call.write(call.arguments.at(buffer_argument), bytes.data(), bytes.size(), std::ssize(bytes))};
}

Answer answer_about(const std::string& verb, const Call& call, const std::string& name,
                    tree::Attributes& attributes) {
  if (verb == "list") {
    std::string names;
    for (const auto& each : attributes) names.append(each.first) += '\0';
    return hand_over(call, 1, names);
  }
  if (verb == "set") {
    if (call.arguments[3] > XATTR_SIZE_MAX) return {-E2BIG};
    attributes[name] = call.read(call.arguments[2], call.arguments[3]);
    return {};
  }
  if (!attributes.contains(name)) return {-ENODATA};
  if (verb == "get") return hand_over(call, 2, attributes[name]);
  attributes.erase(name);
  return {};
}

}  // namespace

void Owners::attach_attributes(Supervisor& supervisor) {
  const std::map<std::string, CallForm> forms{
      {"", {.path = 0}}, {"l", {.path = 0, .follows = false}}, {"f", {.folder = 0}}};
  for (const std::string verb : {"set", "get", "list", "remove"}) {
    for (const auto& form : forms) {
      supervisor.handle(form.first + verb + "xattr",
                        [this, verb, form](const Call& call) -> std::optional<Answer> {
                          const auto name = verb == "list" ? "" : call.read_path(call.arguments[1]);
                          if (verb != "list" && !tree::is_kept_attribute(name)) return std::nullopt;
                          settle_removals(call.pid);
                          const auto file = form.second.open(call);
                          if (file.get() < 0) return std::nullopt;
                          auto owner = get(status_of(file));
                          const auto answer = answer_about(verb, call, name, owner.attributes);
                          set(status_of(file), owner);
                          return answer;
                        });
    }
  }
}

}  // namespace rootsmith::sandbox
