#include "packages/deb/source.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>

#include "archive/reader.hpp"
#include "lock/sources.hpp"
#include "packages/deb/control.hpp"
#include "packages/deb/release.hpp"

namespace rootsmith::packages::deb {
namespace {

// "14.2.0" fits "14.2.0-19", and "6.3.0" fits "2:6.3.0+dfsg-3". A source that follows its suite can also be
// asked for by a series, so that "3.5" fits "3.5.10-1".
bool version_fits(std::string_view version, const spec::Source& source) {
  const auto& wanted = source.package_version;
  if (source.takes_patches && (lock::upstream_version(version) + ".").starts_with(wanted + ".")) return true;
  if (wanted.find(':') == std::string::npos) version.remove_prefix(version.find(':') + 1);
  return wanted.empty() || version == wanted || version.starts_with(wanted + "-") ||
         version.starts_with(wanted + "+");
}

// One version of a source package, as one suite lists it.
struct Offer {
  const spec::Repository* repository;
  Stanza stanza;

  std::string_view version() const { return stanza["Version"]; }
};

std::vector<Offer> offers_of(const spec::Source& source, Context& context) {
  std::vector<const spec::Repository*> repositories{&source.repository.value()};
  if (source.security && has_suite(*source.security, context)) repositories.push_back(&*source.security);
  std::vector<Offer> offers;
  for (const auto* repository : repositories) {
    for (const auto& text : source_indexes(*repository, context)) {
      for (const auto paragraph : split_stanzas(text)) {
        if (paragraph.find(source.package) == std::string_view::npos) continue;
        if (const Stanza stanza(paragraph); stanza["Package"] == source.package)
          offers.push_back({repository, stanza});
      }
    }
  }
  std::ranges::stable_sort(offers, [](const Offer& left, const Offer& right) {
    return compare_versions(left.version(), right.version()) > 0;
  });
  return offers;
}

// Returns the first file of the offer whose name contains one of the marks.
std::optional<lock::Package> file_of(const Offer& offer, const std::string& name, const Strings& marks,
                                     Context& context) {
  for (const auto& listed : listed_files(offer.stanza["Checksums-Sha256"])) {
    const auto& file = listed.first;
    const auto is_in_name = [&](const std::string& mark) { return file.find(mark) != file.npos; };
    if (file.ends_with(".asc") || std::ranges::none_of(marks, is_in_name)) continue;
    auto download = locate(*offer.repository, std::string(offer.stanza["Directory"]) + "/" + file);
    download.sha256 = listed.second.sha256;
    download.size = listed.second.size;
    download.date = date_of(*offer.repository, context);
    return lock::Package{.format = lock::Format::source,
                         .name = name,
                         .version = std::string(offer.version()),
                         .download = download};
  }
  return std::nullopt;
}

std::vector<lock::Package> files_of(const Offer& offer, const spec::Source& source, Context& context) {
  const auto lacks = [&](const char* what) {
    return Error(fmt::format("the source package {} {} lists no {} with a SHA-256", source.package,
                             offer.version(), what));
  };
  const bool is_native = offer.version().find('-') == std::string_view::npos;
  const auto tarball = file_of(offer, source.package, {is_native ? ".tar." : ".orig.tar."}, context);
  if (!tarball) throw lacks("upstream tarball");
  if (!source.takes_patches || is_native) return {*tarball};
  const auto patches =
      file_of(offer, lock::name_of_patches(source.package), {".debian.tar.", ".diff.gz"}, context);
  if (!patches) throw lacks("patches");
  return {*tarball, *patches};
}

// A security suite also lists sources that its updates were merely built with. Those are no updates.
bool security_suite_has(std::string_view version, const std::vector<Offer>& offers) {
  return std::ranges::any_of(offers, [&](const Offer& offer) {
    return offer.version() == version && is_security(*offer.repository) &&
           offer.stanza["Extra-Source-Only"] != "yes";
  });
}

std::string changelog_in(const Download& patches, Context& context) {
  const auto file = context.downloads.fetch(patches);
  if (patches.file_name().ends_with(".diff.gz")) return "";
  archives::Reader reader(file);
  while (const auto member = reader.next()) {
    if (member->path.ends_with("debian/changelog")) return reader.read_all();
  }
  return "";
}

// A point release moves fixes from the security suite into the main one, where only the changelog tells them.
bool fixes_a_cve(const lock::Package& patches, const lock::Section& earlier, Context& context) {
  const auto* old = lock::patches_in(earlier);
  for (const auto& line : split(changelog_in(patches.download, context), '\n')) {
    if (line.find("CVE-") != line.npos) return true;
    const auto open = line.find(" (");
    if (line.starts_with(' ') || open == line.npos) continue;
    const auto version = line.substr(open + 2, line.find(')') - open - 2);
    if (old != nullptr ? compare_versions(version, old->version) <= 0
                       : lock::upstream_version(version) != lock::upstream_version(patches.version))
      break;
  }
  return false;
}

}  // namespace

std::vector<lock::Package> resolve_source(const spec::Source& source, const lock::Section& earlier,
                                          Context& context) {
  const auto offers = offers_of(source, context);
  std::set<std::string_view> versions;
  const Offer* unserved = nullptr;
  std::string unserved_file;
  for (const auto& offer : offers) {
    versions.insert(offer.version());
    if (!version_fits(offer.version(), source)) continue;
    // Another suite may serve the same version. An older one would lack its fixes.
    if (unserved != nullptr && offer.version() != unserved->version()) break;
    auto files = files_of(offer, source, context);
    if (!source.takes_patches) return files;
    const auto missing =
        std::ranges::find_if(files, [&](const auto& file) { return !is_served(file.download, context); });
    if (missing != files.end()) {
      unserved = &offer;
      unserved_file = missing->download.file_name();
      continue;
    }
    files[0].is_security_update = security_suite_has(offer.version(), offers) ||
                                  (files.size() > 1 && fixes_a_cve(files[1], earlier, context));
    return files;
  }
  if (unserved != nullptr) {
    throw Error(
        fmt::format("'{}' lists {}, and no mirror has it", unserved->repository->suite, unserved_file),
        "Try again when the mirror has caught up, or name another.");
  }
  throw Error(
      fmt::format("'{}' has no source package {} {}", source.repository->suite, source.package,
                  source.package_version),
      versions.empty() ? "Check its spelling." : fmt::format("It has {}.", fmt::join(versions, ", ")));
}

bool pins_source(const lock::Section& section, const spec::Source& source) {
  if (!source.repository || section.packages.empty()) return false;
  const auto& pin = section.packages[0];
  const auto& mirror = pin.download.mirror;
  return (mirror == source.repository->mirror || (source.security && mirror == source.security->mirror)) &&
         (pin.name == source.package || pin.download.file_name().starts_with(source.package + "_")) &&
         version_fits(pin.version, source);
}

}  // namespace rootsmith::packages::deb
