#include "spec/standalone.hpp"

#include "spec/extends.hpp"
#include "spec/print.hpp"
#include "spec/schema.hpp"
#include "spec/shipped.hpp"

namespace rootsmith::spec {
namespace {

class Gatherer {
 public:
  std::map<std::string, fs::path> files;

  // Gives each file that `value` names a place, and names that instead. `up` leads to the top folder.
  void gather(Json& value, const Shape& shape, const fs::path& folder, const std::string& up,
              const std::string& key) {
    if (value.is_structured()) {
      for (const auto& item : value.items()) {
        const auto& inner = value.is_array() ? shape.item() : *shape.child(item.key());
        gather(item.value(), inner, folder, up, key.empty() ? item.key() : key + "." + item.key());
      }
    } else if (shape.type == Shape::Type::file) {
      const auto file = find_file(value, folder).value();
      const auto place = standalone_place(file, key);
      files[place] = file;
      value = up + place;
    }
  }
};

}  // namespace

std::string standalone_place(const fs::path& file, const std::string& key) {
  if (key == "sysroot.path") return "sysroot";
  if (key == "release.source") return "source";
  if (key == "wheels.source") return "wheels";
  if (key.ends_with(".source.folder")) return "libraries/" + split(key, '.').at(1);
  const auto below = file.lexically_relative(shipped_file("common"));
  return *below.begin() != ".." ? "specs/common/" + below.string()
                                : "files/" + key + "/" + file.filename().string();
}

Standalone make_standalone(const Spec& spec) {
  Gatherer gatherer;
  Standalone standalone{.document = spec.document};
  const auto folder = spec.file.parent_path();
  if (spec.package_sets.contains("build-root")) {
    const auto file = spec.document.contains("build_root")
                          ? find_spec(spec.document["build_root"], folder).file
                          : shipped_file("../" + build_root_place);
    auto rootfs = to_json(read_with_extends({file}).root, file.parent_path()).at("rootfs");
    gatherer.gather(rootfs, *spec_schema().child("rootfs"), file.parent_path(), "../", "build_root");
    standalone.build_root = {{"schema", 1}, {"rootfs", rootfs}};
  }
  standalone.document.erase("build_root");
  gatherer.gather(standalone.document, spec_schema(), folder, "", "");
  standalone.files = std::move(gatherer.files);
  return standalone;
}

}  // namespace rootsmith::spec
