#pragma once

#include "audit/audit.hpp"
#include "builtins/builtin.hpp"
#include "oci/image.hpp"
#include "packages/install.hpp"
#include "target/target.hpp"

// Values that several built-ins take, as the planner writes them and as the built-ins read them.
namespace rootsmith::builtins {

// The part of a tree that a spec keeps.
struct Selection {
  std::string subdirectory;
  Strings include;
  Strings exclude;

  template <typename Section>
  static Selection of(const Section& section) {
    return {section.subdirectory, section.include, section.exclude};
  }
  static Selection in(const Context& context);
  Json json() const { return {{"subdirectory", subdirectory}, {"include", include}, {"exclude", exclude}}; }
  tree::Tree apply(const tree::Tree& whole) const;
  // Whether the patterns leave out this path of the whole tree.
  bool drops(const std::string& path) const;
};

// The parameters of the built-in `audit` for a policy. The policy's files are passed apart, as inputs.
Json policy_json(const audit::Policy& policy);

// Writes only those facts of the architecture that built-ins read.
Json target_json(const target::Target& target);
target::Target target_from(const Json& json);

Json config_json(const oci::Config& config);
oci::Config config_from(const Json& json);

// An item of the parameter "packages", and the name of the input that has its tree.
Json package_json(const lock::Package& package);
std::string package_input(const lock::Package& package);
// Takes the input of each item of "packages".
std::vector<packages::Unpacked> take_packages(Context& context);

std::string compression_name(archives::Compression compression);
archives::Compression compression_from(const Json& name);

}  // namespace rootsmith::builtins
