#include "builtins/functions.hpp"

namespace rootsmith::builtins {

tree::Tree write_files(Context& context) {
  tree::Tree written;
  for (const auto& [path, file] : context.parameters.at("files").items()) {
    written.put(path, file.contains("link")
                          ? tree::Entry::link(file["link"])
                          : tree::Entry::file(context.contents.add_text(file.at("text").get<std::string>()),
                                              file.value("executable", false) ? 0755 : 0644));
  }
  return written;
}

}  // namespace rootsmith::builtins
