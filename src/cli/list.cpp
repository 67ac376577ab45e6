#include <fmt/format.h>

#include "cli/command.hpp"
#include "spec/shipped.hpp"
#include "spec/spec.hpp"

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
  if (spec.gcc) compilers.push_back("gcc " + spec.gcc->version + (spec.gcc->prebuilt ? " prebuilt" : ""));
  if (spec.llvm) compilers.push_back("clang " + spec.llvm->version);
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

}  // namespace

void define_list(Command& command) {
  auto& json = command.arguments<bool>();
  command.flag("--json", json, "Print JSON");
  command.run = [&json](const Globals&) {
    auto entries = Json::array();
    for (const auto& file : spec::shipped_specs()) {
      for (const auto& spec : spec::load_all(file)) entries.push_back(list_entry(spec));
    }
    fmt::print("{}", json ? pretty({{"version", 1}, {"specs", entries}}) : list_table(entries));
    return 0;
  };
}

}  // namespace rootsmith::cli
