#include <fmt/format.h>

#include "cli/command.hpp"
#include "spec/shipped.hpp"
#include "spec/spec.hpp"
#include "target/table.hpp"

namespace rootsmith::cli {
namespace {

// Null for what a spec does not have.
Json list_entry(const spec::Spec& spec) {
  Json entry{{"name", spec.name},        {"description", spec.description},
             {"host", spec.host.triple}, {"target", nullptr},
             {"glibc", nullptr},         {"compiler", nullptr}};
  if (spec.target) entry["target"] = spec.target->triple;
  if (spec.target && !spec.target->glibc.empty()) entry["glibc"] = spec.target->glibc;
  Strings compilers;
  for (const auto& compiler : spec.compilers)
    compilers.push_back(compiler.family + " " + compiler.version +
                        (compiler.has("PROVIDER", "prebuilt") ? " prebuilt" : ""));
  if (!compilers.empty()) entry["compiler"] = join(compilers, ", ");
  return entry;
}

std::string list_table(const Json& entries) {
  std::vector<Strings> rows{{"NAME", "TARGET", "GLIBC", "COMPILER", "DESCRIPTION"}};
  for (const auto& entry : entries) {
    auto& row = rows.emplace_back();
    for (const auto* key : {"name", "target", "glibc", "compiler", "description"}) {
      row.push_back(entry[key].is_null() ? "-" : entry[key].get<std::string>());
    }
  }
  return format_table(rows);
}

void list_targets(bool json) {
  auto entries = Json::array();
  std::vector<Strings> rows{{"NAME", "OLDEST GLIBC", "REAL SYSROOTS", "COMPILERS"}};
  for (const auto* port : target::Table::shipped().all()) {
    const auto name = port->short_triple();
    const auto real = spec::real_glibc_versions(*port);
    const auto compilers = spec::compilers_for(spec::TargetName::parse(name).value().target);
    const bool has_floor = port->libc.is_usual;
    entries.push_back({{"name", name},
                       {"triple", port->triple},
                       {"libc", port->libc.name},
                       {"oldest_glibc", has_floor ? Json(port->oldest_glibc) : Json()},
                       {"sysroots", real},
                       {"compilers", compilers}});
    rows.push_back({name, has_floor ? port->oldest_glibc : "-", has_floor ? join(real, " ") : "-",
                    join(compilers, " ")});
  }
  fmt::print("{}", json ? pretty({{"version", 1}, {"targets", entries}}) : format_table(rows));
}

void list_systems(bool json) {
  auto entries = Json::array();
  std::vector<Strings> rows{{"NAME", "LIBC", "ARCHITECTURES", "DESCRIPTION"}};
  for (const auto& system : target::Systems::shipped().all()) {
    Strings ports;
    for (const auto& platform : system.platforms) ports.push_back(platform.target.architecture->name);
    entries.push_back({{"name", system.name},
                       {"aliases", system.aliases},
                       {"description", system.description},
                       {"source", system.source},
                       {"policy", system.is_policy},
                       {"libc", system.libc_text()},
                       {"architectures", ports}});
    rows.push_back({system.name, system.libc_text(), join(ports, " "), system.description});
  }
  fmt::print("{}", json ? pretty({{"version", 1}, {"systems", entries}}) : format_table(rows));
}

void list_libraries(bool json) {
  auto entries = Json::array();
  std::vector<Strings> rows{{"NAME", "VERSION", "LICENCE", "NEEDS", "DESCRIPTION"}};
  std::vector<Strings> lacks{{"NAME", "IS BUILT WITHOUT", "BECAUSE"}};
  for (const auto* recipe : recipe::Recipes::in({})->libraries()) {
    const auto& root = recipe->root;
    auto needs = root["library"]["needs"].texts();
    append(needs, root["library"]["recommends"].keys());
    entries.push_back({{"name", recipe->name},
                       {"versions", recipe->versions()},
                       {"licence", root["licence"].text},
                       {"needs", needs},
                       {"lacks", root["library"]["lacks"].text_map()},
                       {"description", root["description"].text}});
    rows.push_back({recipe->name, recipe->whole_version(""), root["licence"].text,
                    needs.empty() ? "-" : join(needs, " "), root["description"].text});
    for (const auto& lack : root["library"]["lacks"].items)
      lacks.push_back({recipe->name, lack.key, lack.text});
  }
  fmt::print("{}", json ? pretty({{"version", 1}, {"libraries", entries}})
                        : format_table(rows) + "\n" + format_table(lacks));
}

void list_specs(bool json) {
  auto entries = Json::array();
  for (const auto& file : spec::shipped_specs()) {
    for (const auto& spec : spec::load_all(file)) entries.push_back(list_entry(spec));
  }
  fmt::print("{}", json ? pretty({{"version", 1}, {"specs", entries}}) : list_table(entries));
}

}  // namespace

void define_list(Command& command) {
  struct Arguments {
    bool targets = false;
    bool systems = false;
    bool libraries = false;
    bool json = false;
  };
  auto& arguments = command.arguments<Arguments>();
  command.flag("--targets", arguments.targets, "List the targets that a name can stand for");
  command.flag("--systems", arguments.systems, "List the systems that the audit knows");
  command.flag("--libraries", arguments.libraries, "List the libraries that a spec can name");
  command.flag("--json", arguments.json, "Print JSON");
  command.run = [&arguments](const Globals&) {
    if (int{arguments.targets} + int{arguments.systems} + int{arguments.libraries} > 1)
      throw UsageError("list takes only one of --targets, --systems and --libraries");
    auto* list = list_specs;
    if (arguments.targets) list = list_targets;
    if (arguments.systems) list = list_systems;
    if (arguments.libraries) list = list_libraries;
    list(arguments.json);
    return 0;
  };
}

}  // namespace rootsmith::cli
