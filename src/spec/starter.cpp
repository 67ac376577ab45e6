#include "spec/starter.hpp"

#include <fcntl.h>

#include "spec/print.hpp"
#include "spec/schema.hpp"
#include "spec/target_name.hpp"
#include "yaml/validate.hpp"

namespace rootsmith::spec {
namespace {

constexpr auto starter_advice = R"(
# A list replaces the inherited one, and KEY+ appends to it.
# rootfs:
#   packages+: [ccache]
# image:
#   env: {CFLAGS: -O2}
)";

// It names the compiler, so that a later release's default does not change the spec.
std::string parent_of(const Starter& starter) {
  if (starter.target.empty() && !starter.compiler.empty()) throw UsageError("--compiler needs --target");
  if (starter.target.empty()) return "centos7-aarch64-prebuilt";
  auto target = TargetName::parse(starter.target);
  if (!target)
    throw UsageError("--target " + starter.target + ": this is not a target's name",
                     "'rootsmith list --targets' has them.");
  if (!starter.compiler.empty()) target->compiler = starter.compiler;
  return target->name + ":" + chosen_compiler(*target);
}

}  // namespace

fs::path write_starter(const Starter& starter, const fs::path& folder) {
  auto name = starter.name;
  constexpr std::string_view extension = ".yaml";
  if (name.ends_with(extension)) name.resize(name.size() - extension.size());
  const auto& shape = *spec_schema().child("name");
  if (!matches_pattern(shape, name))
    throw UsageError("a name must be " + shape.expected + ", not '" + name + "'");

  auto file = folder / name.append(extension);
  if (fs::exists(fs::symlink_status(file))) {
    throw UsageError(file.string() + ": the file exists", "Choose another name, or remove it first.");
  }
  const auto text = to_yaml({{"schema", 1}, {"name", file.stem().string()}}) +
                    "\n# 'rootsmith list' names the specs to start from, and 'rootsmith show' prints what "
                    "one holds.\nextends: " +
                    parent_of(starter) + "\n" + starter_advice;
  write_all(Descriptor::open(file, O_WRONLY | O_CREAT | O_EXCL).get(), text, file);
  return file;
}

}  // namespace rootsmith::spec
