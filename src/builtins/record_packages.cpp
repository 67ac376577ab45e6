#include "base/documents.hpp"
#include "builtins/functions.hpp"
#include "builtins/parameters.hpp"
#include "packages/deb/database.hpp"
#include "packages/rpm/database.hpp"
#include "packages/rpm/header.hpp"
#include "tree/path.hpp"

namespace rootsmith::builtins {
namespace {

// The database is not in var/lib/rpm, because the system's own rpm may not know its format.
constexpr auto rpm_database = "usr/lib/sysimage/rpm/Packages.db";

void add_conda_record(const packages::Unpacked& package, tree::Tree& records, tree::Contents& contents) {
  auto record =
      parse_json(contents.read_text(package.tree.entries().at("control/index.json").content.digest));
  const auto data = package.tree.subtree("data");
  record["files"] = Json::array();
  for (const auto& [path, entry] : data.entries()) {
    if (entry.kind != tree::Kind::directory) record["files"].push_back(path);
  }
  records.put("conda-meta/" +
                  join({package.package.name, package.package.version, record.value("build", "0")}, "-") +
                  ".json",
              tree::Entry::file(contents.add_text(pretty(record))));
}

void add_stand_ins(const tree::Tree& system, tree::Tree& made, Context& context) {
  for (const auto& rule : context.words("stand_ins")) {
    const auto path = rule.substr(0, rule.find('='));
    const tree::Patterns sources(Strings{rule.substr(path.size() + 1)});
    std::string text;
    for (const auto& [source, entry] : system.entries()) {
      if (entry.kind == tree::Kind::file && sources.match(source))
        text.append(trim(context.contents.read_text(entry.content.digest))) += '\n';
    }
    if (!text.empty() && system.follow(path) == nullptr)
      made.put(path, tree::Entry::file(context.contents.add_text(text)));
  }
}

}  // namespace

tree::Tree record_packages(Context& context) {
  auto system = context.take("system");
  auto all = take_packages(context);
  tree::Tree made;
  for (const auto& each : all) {
    if (each.package.format == lock::Format::conda) add_conda_record(each, made, context.contents);
  }
  std::erase_if(all, [](const auto& each) { return each.package.format != lock::Format::deb; });
  if (!all.empty()) made.overlay(packages::deb::database_with(all, system, context.contents));
  Strings headers;
  for (const auto& file : context.downloads)
    packages::rpm::set_capabilities(system, headers.emplace_back(packages::rpm::read_headers(file)));
  if (!headers.empty() && system.follow(rpm_database) == nullptr)
    made.put(rpm_database, tree::Entry::file(context.contents.add_text(packages::rpm::database_of(headers))));
  add_stand_ins(system, made, context);

  const tree::Patterns unwanted(context.words("exclude"));
  for (const auto& [path, entry] : made.entries()) {
    if (entry.kind == tree::Kind::file && !unwanted.match(path)) system.put(path, entry);
  }
  return system;
}

}  // namespace rootsmith::builtins
