#include "build/clashes.hpp"

#include <fmt/format.h>

#include "packages/locking.hpp"

namespace rootsmith::build {
namespace {

std::vector<spec::Spec> load_each(const Strings& addresses) {
  std::vector<spec::Spec> specs;
  for (const auto& address : addresses)
    std::ranges::move(spec::load_all_named(address), std::back_inserter(specs));
  return specs;
}

UsageError clash(const spec::Spec& first, const spec::Spec& second, const std::string& cause) {
  const auto message = fmt::format("'{}' and '{}' {}", first.address, second.address, cause);
  if (first.document == second.document) return UsageError(message, "They are the same, so leave one out.");
  if (!first.is_target_name || !second.is_target_name) return UsageError(message, "Rename one.");
  return UsageError(message, "Make them the rows of one spec: rootsmith init NAME --target " +
                                 shell_quote(first.address + "," + second.address));
}

}  // namespace

std::vector<spec::Spec> load_with_own_outputs(const Strings& addresses) {
  auto specs = load_each(addresses);
  std::map<std::string, const spec::Spec*> by_name;
  for (const auto& spec : specs) {
    if (const auto [first, is_new] = by_name.emplace(spec.name, &spec); !is_new)
      throw clash(*first->second, spec,
                  "are both named '" + spec.name + "', and would have the same outputs");
  }
  return specs;
}

std::vector<spec::Spec> load_with_own_locks(const Strings& addresses) {
  auto specs = load_each(addresses);
  std::map<fs::path, const spec::Spec*> by_lock;
  for (const auto& spec : specs) {
    const auto lock = packages::lock_path(spec);
    const auto& first = *by_lock.emplace(lock, &spec).first->second;
    if (first.document != spec.document)
      throw clash(first, spec, "would both have the lock " + lock.filename().string());
  }
  return specs;
}

}  // namespace rootsmith::build
