#include "builtins/debian_stages.hpp"

#include <set>

#include "packages/deb/control.hpp"

namespace rootsmith::builtins {
namespace {

// "libc6:any (>= 2.36)" gives "libc6".
std::string relation_name(std::string_view relation) {
  relation = trim(relation);
  return std::string(relation.substr(0, relation.find_first_of(" :(\n")));
}

class Relations {
 public:
  Relations(const std::vector<packages::Unpacked>& all, const tree::Contents& contents) {
    for (const auto& package : all) {
      by_name_[package.package.name] = controls_.size();
      controls_.push_back(contents.read_text(package.tree.entries().at("control/control").content.digest));
    }
    for (std::size_t i = 0; i < all.size(); ++i) {
      for (const auto& provided : split(field(i, "Provides"), ','))
        by_name_.emplace(relation_name(provided), i);
    }
  }

  std::string_view field(std::size_t package, const char* name) const {
    return packages::deb::Stanza(controls_[package])[name];
  }

  // The solver has already chosen among alternatives, so the first one that is present counts.
  std::vector<std::size_t> named_in(std::size_t package, const char* name) const {
    std::vector<std::size_t> named;
    for (const auto& relation : split(field(package, name), ',')) {
      for (const auto& alternative : split(relation, '|')) {
        const auto found = by_name_.find(relation_name(alternative));
        if (found == by_name_.end()) continue;
        named.push_back(found->second);
        break;
      }
    }
    return named;
  }

  // Adds a package to a stage after all that it needs, unless an earlier stage has it.
  void add(std::size_t package, std::vector<std::size_t>& stage) {
    if (!placed_.insert(package).second) return;
    for (const auto* name : {"Pre-Depends", "Depends"}) {
      for (const auto needed : named_in(package, name)) add(needed, stage);
    }
    stage.push_back(package);
  }

 private:
  Strings controls_;
  std::map<std::string, std::size_t> by_name_;
  std::set<std::size_t> placed_;
};

}  // namespace

DebianStages debian_stages(const std::vector<packages::Unpacked>& packages, const tree::Contents& contents) {
  Relations relations(packages, contents);
  DebianStages stages;
  for (std::size_t i = 0; i < packages.size(); ++i) {
    if (relations.field(i, "Essential") == "yes") relations.add(i, stages.essential);
  }
  for (std::size_t i = 0; i < packages.size(); ++i) {
    for (const auto needed : relations.named_in(i, "Pre-Depends")) relations.add(needed, stages.early);
  }
  for (std::size_t i = 0; i < packages.size(); ++i) relations.add(i, stages.rest);
  return stages;
}

}  // namespace rootsmith::builtins
