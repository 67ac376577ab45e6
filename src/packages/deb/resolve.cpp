#include "packages/deb/resolve.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "base/progress.hpp"
#include "packages/deb/control.hpp"
#include "packages/deb/cross.hpp"
#include "packages/deb/package_file.hpp"
#include "packages/deb/release.hpp"
#include "packages/libsolv.hpp"
#include "packages/universe.hpp"

namespace rootsmith::packages::deb {
namespace {

int rank_of(std::string_view priority) {
  constexpr std::array<std::string_view, 4> priorities{"required", "important", "standard", "optional"};
  return static_cast<int>(std::find(priorities.begin(), priorities.end(), priority) - priorities.begin());
}

class DebUniverse : public Universe {
 public:
  DebUniverse(std::string_view architecture, bool cross)
      : Universe(lock::Format::deb, architecture), architecture_(architecture), cross_(cross) {}

  void add_index(const spec::Repository& repository, const std::string& date, std::string_view text) {
    std::vector<Listed> listed;
    for (const auto paragraph : split_stanzas(text)) {
      const Stanza stanza(paragraph);
      if (!fits(stanza) || stanza["Filename"].empty()) continue;
      auto download = locate(repository, std::string(stanza["Filename"]));
      download.sha256 = Digest::parse(stanza["SHA256"]).value_or(Digest{});
      download.size = std::strtoull(std::string(stanza["Size"]).c_str(), nullptr, 10);
      download.date = date;
      if (is_security(repository)) security_updates.insert(download.sha256);
      listed.push_back(describe(stanza, std::move(download)));
    }
    add(listed);
  }

  // Adds the base image's packages. The solver keeps them, or upgrades them where it must.
  void add_installed(const Strings& paragraphs) {
    std::string text;
    for (const auto& paragraph : paragraphs) {
      if (const Stanza stanza(paragraph); fits(stanza)) text += describe(stanza, {}).for_solver + "\n";
    }
    if (text.empty()) return;
    pool_set_installed(pool_.get(), repo_create(pool_.get(), "base"));
    repo_add_debpackages(pool_->installed, stream_of(text).get(), 0);
  }

  std::set<Digest> security_updates;

 private:
  struct Listed {
    Candidate candidate;
    std::string for_solver;
  };

  bool fits(const Stanza& stanza) const {
    const auto architecture = stanza["Architecture"];
    return (architecture == architecture_ || architecture == "all") && !stanza["Package"].empty() &&
           !stanza["Version"].empty();
  }

  // libsolv sees only the relations: its reader overruns a buffer on some checksum fields.
  Listed describe(const Stanza& stanza, Download download) const {
    Listed listed{.candidate = {.package = {.name = std::string(stanza["Package"]),
                                            .version = std::string(stanza["Version"]),
                                            .architecture = std::string(stanza["Architecture"]),
                                            .download = std::move(download)},
                                .essential = stanza["Essential"] == "yes",
                                .rank = rank_of(stanza["Priority"])}};
    auto& package = listed.candidate.package;
    if (cross_ && is_cross_package(package.name, architecture_)) package.architecture = architecture_;
    auto& text = listed.for_solver;
    for (const std::string_view field : {"Package", "Version", "Architecture", "Pre-Depends", "Depends",
                                         "Provides", "Conflicts", "Breaks"}) {
      const auto value = stanza[field];
      if (!value.empty())
        text.append(field).append(": ").append(replace_all(std::string(value), "\n", " ")) += '\n';
    }
    // With one architecture in the pool, these qualifiers say nothing.
    text = replace_all(replace_all(std::move(text), ":any", ""), ":" + architecture_, "");
    std::replace(text.begin(), text.end(), '\0', ' ');
    return listed;
  }

  // Sorted, as libsolv breaks ties by the order of loading. Returns the last id.
  int add(std::vector<Listed>& listed) {
    std::vector<Listed*> sorted;
    for (auto& item : listed) sorted.push_back(&item);
    std::sort(sorted.begin(), sorted.end(), [](const Listed* left, const Listed* right) {
      const int order = left->for_solver.compare(right->for_solver);
      return order != 0 ? order < 0
                        : left->candidate.package.download.sha256 < right->candidate.package.download.sha256;
    });
    std::string text;
    for (const auto* item : sorted) text.append(item->for_solver) += '\n';
    Id id = pool_->nsolvables;
    if (!text.empty()) repo_add_debpackages(repo_, stream_of(text).get(), 0);
    if (pool_->nsolvables - id != std::ssize(sorted)) throw Error("libsolv could not read a package index");
    for (auto* item : sorted) candidates_.emplace_hint(candidates_.end(), id++, std::move(item->candidate));
    return id - 1;
  }

  int add_file(const Download& download, const fs::path& file) override {
    const auto control = read_control(file);
    const Stanza stanza(control);
    if (!fits(stanza))
      throw Error(fmt::format("{} is not a package for {}", download.file_name(), architecture_));
    std::vector<Listed> listed{describe(stanza, download)};
    return add(listed);
  }

  std::string architecture_;
  bool cross_;
};

// Cross packages are for every machine, so amd64's index lists them too. Mirrors are more likely to
// have that index than the one for "all".
std::string index_of_cross(const spec::Repository& repository, Context& context) {
  return std::ranges::count(architectures_of(repository, context), "amd64") > 0 ? "amd64" : "all";
}

// A Release file need not list its architectures, and a trusted repository need not have one.
bool leaves_out(const std::string& architecture, const spec::Repository& repository, Context& context) {
  const auto listed = architectures_of(repository, context);
  return !listed.empty() && std::ranges::count(listed, architecture) == 0;
}

}  // namespace

std::vector<lock::Package> resolve(const spec::PackageSet& set, const Pins& pins, Context& context) {
  const auto architecture = set.architecture->debian;
  if (architecture.empty()) throw Error(fmt::format("Debian has no port for {}", set.architecture->name));
  DebUniverse universe(architecture, std::ranges::any_of(set.repositories, &spec::Repository::cross));
  for (const auto& repository : set.repositories) {
    // An update can go on without a suite that no mirror has, as it never moves a pin back.
    if (repository.recommended && !pins.providers.empty() && !has_suite(repository, context)) continue;
    if (repository.recommended && leaves_out(architecture, repository, context)) {
      progress::warn(fmt::format("'{}' has nothing for {}, so its updates are left out", repository.suite,
                                 architecture));
      continue;
    }
    const auto index = fmt::format("binary-{}/Packages",
                                   repository.cross ? index_of_cross(repository, context) : architecture);
    for (const auto& text : read_indexes(repository, index, context))
      universe.add_index(repository, date_of(repository, context), text);
  }
  universe.add_installed(pins.installed);
  auto chosen = universe.solve(set, pins, context);
  for (auto& package : chosen)
    package.is_security_update = universe.security_updates.contains(package.download.sha256);
  return chosen;
}

}  // namespace rootsmith::packages::deb
