#include "packages/deb/database.hpp"

#include <fmt/format.h>

#include "packages/deb/control.hpp"

namespace rootsmith::packages::deb {
namespace {

Strings paragraphs_of(const tree::Entry* file, const tree::Contents& contents) {
  if (file == nullptr || file->kind != tree::Kind::file) return {};
  const auto text = contents.read_text(file->content.digest);
  const auto found = split_stanzas(text);
  return {found.begin(), found.end()};
}

}  // namespace

Strings installed_packages(const tree::Tree& system, const tree::Contents& contents) {
  auto all = paragraphs_of(system.follow(status_file), contents);
  const auto singles = system.subtree(status_file + ".d");
  for (const auto& [name, entry] : singles.entries()) append(all, paragraphs_of(&entry, contents));
  std::erase_if(all, [](const std::string& paragraph) {
    const Stanza stanza(paragraph);
    return stanza["Package"].empty() || stanza["Version"].empty() ||
           stanza["Status"].ends_with("not-installed") || stanza["Status"].ends_with("config-files");
  });
  return all;
}

tree::Tree database_with(const std::vector<Unpacked>& packages, const tree::Tree& system,
                         tree::Contents& contents) {
  std::map<std::string, std::string> paragraphs;
  const auto add = [&](std::string_view paragraph) {
    const Stanza stanza(paragraph);
    auto name = fmt::format("{}", stanza["Package"]);
    if (stanza["Multi-Arch"] == "same") name += fmt::format(":{}", stanza["Architecture"]);
    paragraphs[name] = trim(paragraph);
    return name;
  };
  std::ranges::for_each(paragraphs_of(system.follow(status_file), contents), add);
  tree::Tree database;
  const auto write = [&](const std::string& path, const std::string& text) {
    database.put(path, tree::Entry::file(contents.add_text(text)));
  };
  for (const auto& [package, unpacked] : packages) {
    const auto control = join(paragraphs_of(unpacked.find("control/control"), contents), "\n");
    const auto info =
        "var/lib/dpkg/info/" + add(fmt::format("{}\nStatus: install ok unpacked", trim(control)));
    std::string list = "/.\n";
    const auto data = unpacked.subtree("data");
    for (const auto& [path, entry] : data.entries()) list += "/" + path + "\n";
    write(info + ".list", list);
    if (const auto* sums = unpacked.find("control/md5sums")) database.put(info + ".md5sums", *sums);
  }
  std::string status;
  for (const auto& [name, paragraph] : paragraphs) status += paragraph + "\n\n";
  write(status_file, status);
  // From format 1 on, those names have the architecture.
  write("var/lib/dpkg/info/format", "1\n");
  return database;
}

}  // namespace rootsmith::packages::deb
