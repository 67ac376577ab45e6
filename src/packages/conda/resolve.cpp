#include "packages/conda/resolve.hpp"

#include <fnmatch.h>

#include <algorithm>

#include "packages/conda/micromamba.hpp"

namespace rootsmith::packages::conda {
namespace {

using Solution = std::vector<lock::Package>;

// A file is named NAME-VERSION-BUILD.conda or NAME-VERSION-BUILD.tar.bz2.
std::string build_of(const lock::Package& package) {
  const auto name = package.download.file_name();
  const auto last_part = name.substr(name.rfind('-') + 1);
  return last_part.substr(0, last_part.rfind(name.ends_with(".conda") ? ".conda" : ".tar.bz2"));
}

std::string exactly(const lock::Package& package) {
  return package.name + "=" + package.version + "=" + build_of(package);
}

bool satisfies(const lock::Package& package, const Wanted& wanted) {
  const auto parts = split(wanted.version, '=');
  const auto matches = [](const std::string& pattern, const std::string& text) {
    return ::fnmatch(pattern.c_str(), text.c_str(), 0) == 0;
  };
  if (parts.empty()) return true;
  return (matches(parts[0], package.version) || matches(parts[0] + ".*", package.version)) &&
         (parts.size() == 1 || matches(parts[1], build_of(package)));
}

std::optional<Solution> try_solve(const Micromamba& micromamba, const Strings& requests,
                                  const Strings& pins) {
  try {
    return micromamba.solve(requests, pins);
  } catch (const Error&) {
    return std::nullopt;
  }
}

// Takes the newest of the `moving` packages. Of the other pins, keeps each that can still hold.
Solution move_least(const Micromamba& micromamba, const Strings& requests, const Strings& pins,
                    const std::set<std::string>& moving) {
  if (moving.empty()) {
    if (const auto unmoved = try_solve(micromamba, requests, pins)) return *unmoved;
  }
  auto solution = micromamba.solve(requests, {});
  Strings held;
  for (const auto& package : solution) {
    if (moving.contains(package.name)) held.push_back(exactly(package));
  }
  auto all = held;
  append(all, pins);
  if (const auto unmoved = try_solve(micromamba, requests, all)) return *unmoved;
  for (const auto& pin : pins) {
    held.push_back(pin);
    if (std::any_of(solution.begin(), solution.end(),
                    [&](const auto& package) { return exactly(package) == pin; }))
      continue;
    if (const auto closer = try_solve(micromamba, requests, held)) {
      solution = *closer;
    } else {
      held.pop_back();
    }
  }
  return solution;
}

}  // namespace

std::vector<lock::Package> resolve(const spec::PackageSet& set, const Pins& pins, Context& context) {
  const std::set sorted(set.packages.begin(), set.packages.end());
  const Strings requests(sorted.begin(), sorted.end());
  if (requests.empty()) return {};
  auto moving = pins.updates;
  std::map<std::string, lock::Package> kept;
  for (const auto& pin : pins.packages) {
    if (pin.format != lock::Format::conda || !pins.outlive_index) continue;
    for (const auto& request : requests) {
      if (const Wanted wanted(request); wanted.name == pin.name && !satisfies(pin, wanted))
        moving.insert(pin.name);
    }
    if (!moving.contains(pin.name)) kept.emplace(pin.name, pin);
  }

  const Micromamba micromamba(set, context);
  if (!set.dependencies) {
    Solution solution;
    for (const auto& request : requests) {
      const auto pin = kept.find(Wanted(request).name);
      solution.push_back(pin != kept.end() ? pin->second : micromamba.find(request));
    }
    return solution;
  }
  Strings exact;
  for (const auto& [name, pin] : kept) exact.push_back(exactly(pin));
  if (exact.empty()) return micromamba.solve(requests, {});
  if (!moving.empty() || pins.inherited) return move_least(micromamba, requests, exact, moving);
  try {
    return micromamba.solve(requests, exact);
  } catch (const Error& error) {
    micromamba.solve(requests, {});
    throw Error(error.what(), pin_conflict_remedy);
  }
}

}  // namespace rootsmith::packages::conda
