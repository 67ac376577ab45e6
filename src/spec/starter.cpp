#include "spec/starter.hpp"

#include <fcntl.h>

#include "spec/print.hpp"
#include "spec/schema.hpp"
#include "yaml/validate.hpp"

namespace rootsmith::spec {
namespace {

constexpr auto starter_body = R"(
# 'rootsmith list' names the specs to start from, and 'rootsmith show' prints what one holds.
extends: centos7-aarch64-prebuilt

# A list replaces the inherited one, and KEY+ appends to it.
# rootfs:
#   packages+: [ccache]
# image:
#   env: {CFLAGS: -O2}
)";

}  // namespace

fs::path write_starter(std::string name, const fs::path& folder) {
  constexpr std::string_view extension = ".yaml";
  if (name.ends_with(extension)) name.resize(name.size() - extension.size());
  const auto& shape = *spec_schema().child("name");
  if (!matches_pattern(shape, name))
    throw UsageError("a name must be " + shape.expected + ", not '" + name + "'");

  auto file = folder / name.append(extension);
  if (fs::exists(fs::symlink_status(file))) {
    throw UsageError(file.string() + ": the file exists", "Choose another name, or remove it first.");
  }
  const auto text = to_yaml({{"schema", 1}, {"name", file.stem().string()}}) + starter_body;
  write_all(Descriptor::open(file, O_WRONLY | O_CREAT | O_EXCL).get(), text, file);
  return file;
}

}  // namespace rootsmith::spec
