#include "spec/shipped.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "base/error.hpp"
#include "yaml/suggest.hpp"
#include "yaml/value.hpp"

namespace rootsmith::spec {
namespace {

fs::path under_shipped_specs(const fs::path& path) {
  return (shipped_data() / "specs" / path).lexically_normal();
}

std::optional<fs::path> existing(const fs::path& path) {
  std::error_code error;
  auto found = fs::canonical(path, error);
  return error ? std::nullopt : std::optional(std::move(found));
}

std::optional<fs::path> find_whole_spec(const std::string& path_or_name, const fs::path& folder) {
  auto found = find_file(path_or_name, folder);
  if (found && fs::is_regular_file(*found)) return found;
  for (const auto& file : shipped_specs()) {
    if (file.stem() == lower_case(path_or_name)) return file;
  }
  return std::nullopt;
}

// The user meant that path, so a list of names would not help.
void refuse_unreadable(const std::string& typed, const fs::path& folder) {
  std::error_code problem;
  const auto status = fs::status(folder / typed, problem);
  if (fs::exists(status)) {
    throw UsageError(fmt::format("'{}' is {}, and neither a file nor a shipped spec", typed,
                                 fs::is_directory(status) ? "a folder" : "a pipe or a device"),
                     "Name the spec's file.");
  }
  if (status.type() != fs::file_type::not_found) throw UsageError(typed + ": " + problem.message());
}

}  // namespace

std::vector<fs::path> shipped_specs() {
  std::vector<fs::path> files;
  for (const auto* folder : {".", "../images"}) {
    const auto earlier = std::ssize(files);
    for (const auto& entry : fs::directory_iterator(shipped_file(folder))) {
      if (entry.path().extension() == ".yaml") files.push_back(entry.path());
    }
    std::ranges::sort(files.begin() + earlier, files.end(), {},
                      [](const fs::path& file) { return file.stem(); });
  }
  return files;
}

fs::path shipped_file(const fs::path& path) { return shipped_path(("specs" / path).lexically_normal()); }

Address find_spec(const std::string& path_or_name, const fs::path& folder) {
  if (const auto whole = find_whole_spec(path_or_name, folder)) return {*whole};
  // A row may be named as an image is, so its name can have colons too.
  for (auto colon = path_or_name.rfind(':'); colon != std::string::npos && colon > 0;
       colon = path_or_name.rfind(':', colon - 1)) {
    const auto file = find_whole_spec(path_or_name.substr(0, colon), folder);
    if (file) return {*file, path_or_name.substr(colon + 1)};
  }
  const bool lacks_extension = existing(folder / (path_or_name + ".yaml")).has_value();
  // Beside rhel8.yaml, the word rhel8 more likely means that file.
  const bool is_whole_name =
      path_or_name.find('/') != std::string::npos || path_or_name.find("-linux-") != std::string::npos;
  if (auto target = lacks_extension && !is_whole_name ? std::nullopt : TargetName::parse(path_or_name)) {
    // Expand the name now, so that any error is thrown where the caller can add the name's place.
    spec_of(*target);
    return {shipped_file(".") / target->name, "", std::move(target)};
  }
  Strings names;
  for (const auto& file : shipped_specs()) {
    names.push_back(file.stem());
    const auto document = yaml::read_yaml(file);
    const auto prefix = document["name"] ? document["name"].text + "-" : "";
    for (const auto& row : document["matrix"].items) {
      if (names.emplace_back(prefix + row["name"].text) == lower_case(path_or_name))
        return {file, row["name"].text};
    }
  }
  if (!lacks_extension) refuse_unreadable(path_or_name, folder);
  throw UsageError(
      fmt::format("'{}' is neither a file nor a shipped spec, nor a target's name", path_or_name),
      lacks_extension ? fmt::format("Did you mean '{}.yaml'?", path_or_name)
                      : yaml::suggest(path_or_name, names));
}

std::string portable_path(const fs::path& file, const fs::path& folder) {
  for (const fs::path shipped : {".", "../images", "../patches"}) {
    const auto below = file.lexically_relative(fs::weakly_canonical(under_shipped_specs(shipped)));
    const auto path = (shipped / below).lexically_normal();
    if (*below.begin() != ".." && find_file(path, folder) == file) return path;
  }
  return fs::relative(file, folder);
}

}  // namespace rootsmith::spec
