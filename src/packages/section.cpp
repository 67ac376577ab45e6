#include "packages/section.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <ctime>

#include "base/progress.hpp"
#include "net/url.hpp"
#include "packages/base_image.hpp"
#include "packages/conda/resolve.hpp"
#include "packages/deb/resolve.hpp"
#include "packages/deb/source.hpp"
#include "packages/rpm/resolve.hpp"
#include "tree/path.hpp"

namespace rootsmith::packages {
namespace {

using Type = spec::Repository::Type;

std::string address_of(const Download& download) {
  return download.mirror.empty() ? net::without_credentials(download.url)
                                 : tree::join_path(download.mirror, download.path);
}

std::string origin_of(const spec::Repository& repository) {
  constexpr std::array type_names{"deb", "rpm", "conda"};
  return std::string(trim(fmt::format("{} {} {}", type_names.at(static_cast<std::size_t>(repository.type)),
                                      address_of(locate(repository)), repository.suite)));
}

std::string origin_of(const Download& file) { return "file " + file.sha256.hex().substr(0, 12); }

Strings origins_of(const spec::PackageSet& set) {
  std::set<std::string> origins;
  for (const auto& repository : set.repositories) {
    origins.insert(fmt::format("{} {}", origin_of(repository), set.architecture->port_name()));
  }
  for (const auto& file : set.files) origins.insert(origin_of(file));
  return {origins.begin(), origins.end()};
}

void warn_of_moved_pins(const std::vector<lock::Package>& chosen, const Pins& pins) {
  for (const auto& pin : pins.packages) {
    for (const auto& package : chosen) {
      if (package.name != pin.name || package.version == pin.version) continue;
      progress::warn(
          fmt::format("{} is {}, where the inherited lock has {}", pin.name, package.version, pin.version));
    }
  }
}

void hash_repository(Hasher& hasher, const spec::Repository& repository) {
  hasher.field("repository", origin_of(repository));
  for (const auto& component : repository.components) hasher.field("component", component);
  if (!repository.keyring.empty()) hasher.field("keyring", read_file(repository.keyring));
  for (const auto& key : repository.keys) hasher.field("key", key.fingerprint);
  if (repository.trusted) hasher.field("trusted", "yes");
  if (repository.archived) hasher.field("archived", "yes");
  if (repository.cross) hasher.field("cross", "yes");
}

// This text is only hashed, so it can keep the URL's query, which may hold a secret.
std::string pin_text(const Download& download) {
  return download.sha256.hex() + " " +
         (download.mirror.empty() ? net::without_user(download.url) : address_of(download));
}

std::string today() {
  const auto now = std::time(nullptr);
  std::tm time{};
  ::gmtime_r(&now, &time);
  return fmt::format("{}-{:02}-{:02}", time.tm_year + 1900, time.tm_mon + 1, time.tm_mday);
}

void sort_and_date(lock::Section& section, const lock::Section& earlier) {
  std::sort(section.packages.begin(), section.packages.end(), [](const auto& left, const auto& right) {
    return std::tie(left.name, left.download.sha256) < std::tie(right.name, right.download.sha256);
  });
  for (auto& package : section.packages) {
    // Keep the index's own date if it has one. A mirror may lag, and a snapshot of today could then lack the
    // file.
    if (package.download.date.empty()) package.download.date = today();
    for (const auto& old : earlier.packages) {
      if (old.download.sha256 != package.download.sha256) continue;
      if (old.download.mirror == package.download.mirror) package.download.date = old.download.date;
      if (old.version == package.version) package.is_security_update |= old.is_security_update;
    }
  }
}

std::vector<lock::Package> packages_of_files(const spec::PackageSet& set) {
  std::vector<lock::Package> packages;
  for (const auto& file : set.files) {
    const auto package = package_from_file_name(file);
    const auto twin = std::find_if(packages.begin(), packages.end(), [&](const lock::Package& other) {
      return other.name == package.name && other.architecture == package.architecture;
    });
    if (twin == packages.end()) {
      packages.push_back(package);
    } else if (twin->download.sha256 != file.sha256) {
      throw set.where.error(fmt::format("{} and {} are both the package '{}'", twin->download.file_name(),
                                        file.file_name(), package.name),
                            "Keep one of them in 'package_files'.");
    }
  }
  return packages;
}

std::vector<lock::Package> choose_packages(const spec::PackageSet& set, const Pins& pins, Context& context) {
  std::vector<lock::Package> chosen;
  if (!set.repositories.empty()) {
    const auto type = set.repositories[0].type;
    for (const auto& repository : set.repositories) {
      if (repository.type != type)
        throw repository.where.error("the repositories of one section must be of one type");
    }
    if (type == Type::deb) return deb::resolve(set, pins, context);
    if (type == Type::rpm) return rpm::resolve(set, pins, context);
    chosen = conda::resolve(set, pins, context);
  } else if (!set.packages.empty()) {
    throw set.where.error("there are packages, but no repository to find them in");
  }
  const auto files = packages_of_files(set);
  for (const auto& file : files) {
    std::erase_if(chosen, [&](const lock::Package& other) { return other.name == file.name; });
  }
  chosen.insert(chosen.end(), files.begin(), files.end());
  return chosen;
}

}  // namespace

Digest request_digest(const spec::PackageSet& set) {
  Hasher hasher;
  hasher.field("architecture", set.architecture->port_name());
  for (const auto& repository : set.repositories) {
    if (!repository.recommended) hash_repository(hasher, repository);
  }
  if (!set.base.empty()) hasher.field("base", set.base);
  for (const auto& name : std::set(set.packages.begin(), set.packages.end())) hasher.field("package", name);
  std::set<std::string> files;
  for (const auto& file : set.files) files.insert(pin_text(file));
  for (const auto& file : files) hasher.field("file", file);
  if (!set.dependencies) hasher.field("dependencies", "no");
  if (set.essential) hasher.field("essential", "yes");
  return hasher.finish();
}

Digest request_digest(const spec::Source& source) {
  Hasher hasher;
  if (source.download) {
    hasher.field("download", pin_text(*source.download));
  } else {
    hash_repository(hasher, source.repository.value());
    hasher.field(source.takes_patches ? "source package" : "source", source.package);
  }
  hasher.field("version", source.package_version);
  return hasher.finish();
}

Pins pins_for(const spec::PackageSet& set, const lock::Section& earlier) {
  const auto origins = origins_of(set);
  std::set<std::string> lost(earlier.origins.begin(), earlier.origins.end());
  for (const auto& origin : origins) lost.erase(origin);
  Pins pins{earlier.packages};
  // A file that the spec no longer names is no pin.
  std::erase_if(pins.packages,
                [&](const lock::Package& pin) { return lost.erase(origin_of(pin.download)) > 0; });
  pins.outlive_index = lost.empty();
  return pins;
}

lock::Section resolve_section(const spec::PackageSet& set, const Pins& pins, const lock::Section& earlier,
                              Context& context) {
  lock::Section section{request_digest(set), choose_packages(set, pins, context), origins_of(set)};
  if (pins.inherited && pins.outlive_index) warn_of_moved_pins(section.packages, pins);
  sort_and_date(section, earlier);
  return section;
}

lock::Section resolve_section(const std::string& name, const spec::Source& source,
                              const lock::Section& earlier, Context& context) {
  lock::Section section{request_digest(source)};
  if (source.download) {
    auto download = *source.download;
    if (download.sha256 == Digest{}) context.downloads.pin(download);
    download.url = net::without_credentials(download.url);
    section.packages = {{.format = lock::Format::source,
                         .name = name,
                         .version = source.package_version,
                         .download = download}};
  } else {
    section.packages = deb::resolve_source(source, earlier, context);
  }
  sort_and_date(section, earlier);
  return section;
}

lock::Section resolve_section(const spec::BaseImage& base, const lock::Section& earlier, Context& context) {
  lock::Section section{request_digest(base), pin_base_image(base, context), {base.reference}};
  sort_and_date(section, earlier);
  return section;
}

}  // namespace rootsmith::packages
