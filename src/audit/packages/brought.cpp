#include "audit/packages/dependencies.hpp"
#include "tree/path.hpp"

namespace rootsmith::audit {
namespace {

// The libraries that come with a package's dependencies.
class Brought {
 public:
  // By name, the packages that are audited. What they hold is at hand, so only their own dependencies count.
  using Given = std::map<std::string, const Package*>;

  Brought(const Package& package, const Given& given) : wishes_(package.wishes) {
    std::vector<const Package*> reached{&package};
    for (std::size_t i = 0; i < reached.size(); ++i) {
      for (const auto& choice : reached[i]->needs) {
        for (const auto& dependency : choice) {
          const auto other = given.find(dependency.name);
          if (other == given.end()) {
            add(dependency.name, package.kind);
          } else if (std::ranges::count(reached, other->second) == 0) {
            reached.push_back(other->second);
          }
        }
      }
    }
  }

  bool has(const std::string& soname, int bits) const {
    // The system's own glibc is the one that counts.
    if (is_of_glibc(soname) || is_own_runtime(soname)) return false;
    const auto stem = replace_all(lower_case(soname.substr(0, soname.find(".so"))), "_", "-");
    return has_unknown_ || libraries_.contains({soname, bits}) || libraries_.contains({soname, 0}) ||
           std::ranges::any_of(wishes_, [&](const auto& choice) { return choice[0].name.starts_with(stem); });
  }

 private:
  void add(const std::string& name, Package::Kind kind) {
    if (const auto* row = known_package(name)) {
      for (const auto& soname : (*row)["libraries"].texts()) libraries_.emplace(soname, 0);
    } else if (const auto need = kind == Package::Kind::rpm ? library_need(name) : std::nullopt) {
      libraries_.emplace(need->soname, need->is_wide ? 64 : 32);
    } else if (name.starts_with('/')) {
      libraries_.emplace(tree::name_of(name), 0);
    } else {
      has_unknown_ = true;
    }
  }

  const std::vector<Package::Choice>& wishes_;
  // Each soname, with its word size or 0 for any.
  std::set<std::pair<std::string, int>> libraries_;
  // A name does not tell what a package holds: libglib2.0-0 has libgio-2.0.so.0.
  bool has_unknown_ = false;
};

}  // namespace

Strings brought_libraries(std::span<AuditedFile* const> files, std::span<const Input* const> inputs) {
  Brought::Given given;
  for (const auto* input : inputs) {
    if (!input->package || input->package->kind == Package::Kind::wheel) continue;
    given[input->package->name] = &*input->package;
    for (const auto& name : input->package->provides) given.emplace(name, &*input->package);
  }
  std::map<const Input*, Brought> by_input;
  std::set<std::string> sonames;
  for (const auto* file : files) {
    const auto* input = file->location.input;
    if (!input->package) continue;
    const auto& brought = by_input.try_emplace(input, *input->package, given).first->second;
    auto names = file->linkage->libraries;
    append(names, file->linkage->filters);
    for (const auto& soname : names) {
      if (brought.has(soname, file->linkage->bits)) sonames.insert(soname);
    }
  }
  return {sonames.begin(), sonames.end()};
}

}  // namespace rootsmith::audit
