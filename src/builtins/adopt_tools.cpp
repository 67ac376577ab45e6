#include "builtins/functions.hpp"
#include "tree/path.hpp"

namespace rootsmith::builtins {

tree::Tree adopt_tools(Context& context) {
  const tree::Patterns dropped(context.words("exclude"));
  const auto kept = context.take("files").filter(
      [&](const std::string& path, const auto&) { return !dropped.match(path); });
  auto result =
      kept.filter([&](const std::string& path, const auto&) { return kept.follow(path) != nullptr; });
  const auto theirs = context.word("built_as");
  const auto ours = context.word("triple");
  if (theirs == ours) return result;
  const auto tools = result.subtree("bin");
  for (const auto& [name, entry] : tools.entries()) {
    if (name.starts_with(theirs))
      result.put("bin/" + ours + name.substr(theirs.size()), tree::Entry::link(name));
  }
  result.put(theirs + "/sysroot", tree::Entry::link("../" + ours + "/sysroot"));
  return result;
}

}  // namespace rootsmith::builtins
