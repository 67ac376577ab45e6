// A wheel's tag is part of its bytes, and the audit's rules change between releases. So this fixed rule picks
// the policy, and the audit then proves it.
#include <elf.h>

#include "audit/inputs/input.hpp"
#include "builtins/functions.hpp"
#include "elf/file.hpp"
#include "target/system.hpp"
#include "tree/path.hpp"

namespace rootsmith::builtins {
namespace {

struct Want {
  std::set<std::string> versions;
  // All that the files which need the library leave undefined.
  std::set<std::string> symbols;
};
// By soname.
using Wants = std::map<std::string, Want>;

Wants wants_of_others(const tree::Tree& files, const tree::Contents& contents) {
  Wants wants;
  std::set<std::string> own;
  for (const auto& [path, entry] : files.entries()) {
    if (entry.kind != tree::Kind::file || format_of(contents.start_of(entry.content.digest)) != Format::elf)
      continue;
    own.insert(tree::name_of(path));
    const auto bytes = contents.read_text(entry.content.digest);
    const auto file = with_context(path, [&] { return elf::read(bytes, elf::Detail::linking); });
    for (const auto& library : file.libraries) {
      auto& want = wants[std::string(library)];
      for (const auto& symbol : file.dynamic_symbols) {
        if (!symbol.defined && symbol.binding != STB_WEAK) want.symbols.emplace(symbol.name);
      }
    }
    for (const auto& [index, version] : file.versions) {
      if (!version.library.empty()) wants[std::string(version.library)].versions.emplace(version.name);
    }
  }
  std::erase_if(wants, [&](const auto& want) { return own.contains(want.first); });
  return wants;
}

bool allows(const target::LibraryVersions& libraries, const Wants& wants) {
  return std::ranges::all_of(wants, [&](const auto& want) {
    const auto library = libraries.find(want.first);
    return library != libraries.end() &&
           (library->second.empty() || std::ranges::all_of(want.second.versions, [&](const auto& version) {
              return target::has_version(library->second, version);
            }));
  });
}

bool refuses_symbols(const Json& policy, const Wants& wants) {
  const auto refused = policy.value("refused_symbols", std::map<std::string, Strings>());
  return std::ranges::any_of(refused, [&](const auto& each) {
    const auto want = wants.find(each.first);
    return want != wants.end() && std::ranges::any_of(each.second, [&](const auto& name) {
             return want->second.symbols.contains(name);
           });
  });
}

}  // namespace

tree::Tree wheel_policy(Context& context) {
  const auto wants = wants_of_others(context.take("files"), context.contents);
  const auto& policies = context.parameters.at("policies");
  // If none fits, the audit says why the last does not.
  const auto chosen = std::find_if(policies.begin(), policies.end() - 1, [&](const Json& policy) {
    return allows(policy.at("libraries"), wants) && !refuses_symbols(policy, wants);
  });
  auto result = context.only_file("system", chosen->at("name"));
  result.overlay(context.only_file("tags", join(chosen->at("tags"), "\n")));
  return result;
}

}  // namespace rootsmith::builtins
