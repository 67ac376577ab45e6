#include "packages/moving_back.hpp"

#include "lock/sources.hpp"
#include "packages/deb/control.hpp"
#include "packages/libsolv.hpp"

namespace rootsmith::packages {
namespace {

bool is_lower(const lock::Package& now, const lock::Package& old) {
  if (old.format != lock::Format::rpm) return deb::compare_versions(now.version, old.version) < 0;
  static const auto pool = make_pool(DISTTYPE_RPM);
  return pool_evrcmp_str(pool.get(), now.version.c_str(), old.version.c_str(), EVRCMP_COMPARE) < 0;
}

// A pin without Debian's patches stands only for the upstream version, so Debian's revision is not compared.
bool source_moves_back(const lock::Section& before, const lock::Section& after) {
  const auto &old = before.packages[0].version, &now = after.packages[0].version;
  if (lock::patches_in(before) == nullptr && lock::patches_in(after) != nullptr)
    return deb::compare_versions(lock::upstream_version(now), lock::upstream_version(old)) < 0;
  return deb::compare_versions(now, old) < 0;
}

}  // namespace

std::vector<lock::Package> moved_back(const lock::Section& before, const lock::Section& after) {
  if (before.packages.empty() || after.packages.empty()) return {};
  if (before.packages[0].format == lock::Format::source)
    return source_moves_back(before, after) ? std::vector{before.packages[0]} : std::vector<lock::Package>();
  std::vector<lock::Package> pins;
  for (const auto& old : before.packages) {
    const auto now = std::ranges::find(after.packages, old.name, &lock::Package::name);
    if (now != after.packages.end() && is_lower(*now, old)) pins.push_back(old);
  }
  return pins;
}

}  // namespace rootsmith::packages
