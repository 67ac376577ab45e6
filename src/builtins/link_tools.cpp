#include <algorithm>

#include "builtins/functions.hpp"
#include "tree/path.hpp"

namespace rootsmith::builtins {
namespace {

// Links PATH to the first match of PATTERN, if there is one.
void add_link(tree::Tree& tools, const std::string& path_and_pattern) {
  const auto path = path_and_pattern.substr(0, path_and_pattern.find('='));
  const tree::Patterns wanted({path_and_pattern.substr(path.size() + 1)});
  const auto found =
      std::ranges::find_if(tools.entries(), [&](const auto& item) { return wanted.match(item.first); });
  if (found != tools.entries().end())
    tools.put(path, tree::Entry::link(tree::relative_target(path, found->first)));
}

void link_plain_names(tree::Tree& tools, const std::string& prefix, const Strings& exceptions) {
  const auto programs = tools.subtree("bin");
  for (const auto& [name, entry] : programs.entries()) {
    if (name.starts_with(prefix) && std::ranges::count(exceptions, name.substr(prefix.size())) == 0)
      tools.put("bin/" + name.substr(prefix.size()), tree::Entry::link(name));
  }
}

}  // namespace

tree::Tree link_tools(Context& context) {
  auto tools = context.take("files");
  for (const auto& prefix : context.words("also_without_prefix"))
    link_plain_names(tools, prefix, context.words("only_with_prefix"));
  for (const auto& link : context.words("links")) add_link(tools, link);
  for (const auto& path : context.words("remove")) tools.erase(path);
  return tools;
}

}  // namespace rootsmith::builtins
