#include "base/error.hpp"
#include "builtins/debian_stages.hpp"
#include "builtins/functions.hpp"
#include "builtins/parameters.hpp"

namespace rootsmith::builtins {
namespace {

// What the usrmerge package would otherwise convert by hand, after the fact.
packages::Unpacked merged_usr_links(const Strings& folders) {
  packages::Unpacked links{.package = {.name = "merged /usr"}};
  for (const auto& name : folders) {
    links.tree.put("data/usr/" + name, tree::Entry::directory());
    links.tree.put("data/" + name, tree::Entry::link("usr/" + name));
  }
  return links;
}

}  // namespace

tree::Tree debian_essentials(Context& context) {
  auto all = take_packages(context);
  std::vector<packages::Unpacked> essential;
  for (const auto index : debian_stages(all, context.contents).essential)
    essential.push_back(std::move(all[index]));
  if (const auto folders = context.words("merged_folders"); !folders.empty())
    essential.push_back(merged_usr_links(folders));
  auto base = packages::merge(essential, context.contents, "/");
  if (base.follow("usr/bin/dpkg") != nullptr) return base;
  throw Error("the packages lack dpkg, so their scripts cannot run",
              "In the rootfs section, set 'essential: true', or 'configure: false' to only unpack.");
}

tree::Tree debian_guess(Context& context) {
  auto all = take_packages(context);
  all.push_back(merged_usr_links(context.words("merged_folders")));
  const auto any_conflict = [](const std::string&) { return true; };
  return Selection::in(context).apply(packages::merge(all, context.contents, "/", any_conflict));
}

}  // namespace rootsmith::builtins
