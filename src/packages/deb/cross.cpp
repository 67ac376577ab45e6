#include "packages/deb/cross.hpp"

#include "tree/path.hpp"

namespace rootsmith::packages::deb {

bool is_cross_package(const std::string& name, const std::string& architecture) {
  return name.ends_with("-" + architecture + "-cross");
}

tree::Tree native_layout(const tree::Tree& data, tree::Contents& contents) {
  const tree::Patterns under_triplet({"usr/*-linux-*"});
  tree::Tree native;
  for (auto [path, entry] : data.entries()) {
    if (!under_triplet.match(path)) {
      native.put(path, entry);
      continue;
    }
    const auto folder = "usr/" + split(path, '/')[1];
    if (entry.kind == tree::Kind::file && path.ends_with(".so")) {
      const auto text = contents.read_text(entry.content.digest);
      const bool is_script = text.find('\0') == std::string::npos;
      if (is_script) entry.content = contents.add_text(replace_all(text, "/" + folder + "/", "/usr/"));
    }
    native.put("usr" + path.substr(folder.size()), entry);
  }
  return native;
}

}  // namespace rootsmith::packages::deb
