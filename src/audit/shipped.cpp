#include "audit/shipped.hpp"

#include <algorithm>

#include "tree/path.hpp"

namespace rootsmith::audit {

Shipped::Shipped(std::span<const Input* const> inputs, std::vector<const Linkage*> programs,
                 const Loader& loader)
    : programs_(std::move(programs)), loader_(loader) {
  for (const auto* input : inputs) {
    for (const auto& [path, entry] : input->tree().entries()) {
      if (path.find(".so") != std::string::npos) by_name_.emplace(tree::name_of(path), Location{input, path});
    }
  }
}

std::vector<Loaded> Shipped::libraries_named(const std::string& name, const Loaded& user) const {
  std::vector<Loaded> libraries;
  for (auto [each, end] = by_name_.equal_range(name); each != end; ++each) {
    auto found = loader_.open(*each->second.input, each->second.path);
    if (!found || found->linkage == nullptr || !loader_.other_libc_of(*found->linkage).first.empty())
      continue;
    found->name = name;
    libraries.push_back(std::move(*found));
  }
  std::stable_partition(libraries.begin(), libraries.end(),
                        [&](const Loaded& each) { return each.location.input == user.location.input; });
  return libraries;
}

bool Shipped::is_exported_by_program(const Linkage::Import& import) const {
  return std::ranges::any_of(programs_, [&](const Linkage* program) { return program->exports(import, ""); });
}

std::string found_path(const Loaded& library) { return tree::join_path(library.origin, library.name); }

}  // namespace rootsmith::audit
