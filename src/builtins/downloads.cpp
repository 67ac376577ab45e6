#include "builtins/functions.hpp"
#include "tree/folder.hpp"

namespace rootsmith::builtins {

tree::Tree downloads(Context& context) {
  tree::Tree files;
  const auto names = context.words("names");
  for (std::size_t i = 0; i < names.size(); ++i)
    files.put(names[i], tree::read_entry(context.downloads.at(i), context.contents));
  return files;
}

}  // namespace rootsmith::builtins
