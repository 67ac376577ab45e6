#include "recipe/shapes.hpp"

#include <algorithm>

namespace rootsmith::recipe {

std::optional<fs::path> find_file(const std::string& path, const fs::path& folder) {
  std::error_code absent;
  const auto shipped = (shipped_data() / "specs" / path).lexically_normal();
  if (path.empty()) return std::nullopt;
  if (auto found = fs::canonical(folder / path, absent); !absent) return found;
  return fs::is_regular_file(shipped, absent) ? std::optional(fs::canonical(shipped)) : std::nullopt;
}

}  // namespace rootsmith::recipe

namespace rootsmith::recipe::shapes {
namespace {

std::string usual_sha256(const std::string& hex) { return lower_case(hex); }
std::string usual_fingerprint(const std::string& hex) { return upper_case(replace_all(hex, " ", "")); }

std::string inside_tree(const std::string& path) {
  if (std::ranges::count(split(path, '/'), "..") > 0) throw UsageError("a path may not hold '..'");
  return path;
}

fs::path locate_file(const std::string& path, const fs::path& folder) {
  if (const auto found = find_file(path, folder)) return *found;
  throw UsageError("'" + path + "' does not exist", "A path is relative to the file that gives it.");
}

}  // namespace

Shape file() { return {.type = Shape::Type::file, .locate = locate_file}; }

Shape variables() {
  return map_of(one_or_list_of(numeric(text())), "^[A-Z][A-Z0-9_]*$", "a name in upper case");
}

Shape tree_path() { return normalized(text("^.+$", "a path"), inside_tree); }
Shape recipe_name() { return text("^[a-z0-9][a-z0-9+-]*$", "lower-case letters, digits, '+' and '-'"); }
Shape version() { return numeric(text("^[0-9][0-9A-Za-z.+~-]*$", "a version, such as 14.2.0")); }

Shape cpe() { return text("^[a-z0-9_.-]+:[a-z0-9_.-]+$", "VENDOR:PRODUCT, such as haxx:libcurl"); }

Shape address() {
  return record({
      field("mirror", text("^[a-z0-9][a-z0-9_-]*$", "a mirror's name, such as debian"), "A named mirror",
            {"url"}),
      field("url",
            text("^(https?://[^/ \n][^ \n]*|file:///[^\n]*)$", "an http://, https:// or file:/// address"),
            "An address, instead of a mirror", {"mirror", "path"}),
      field("path", tree_path(), "The place under the mirror or the address"),
  });
}

Shape download() {
  return with_fields(
      address(), {
                     required("sha256", normalized(text("^[0-9a-fA-F]{64}$", "64 hex digits"), usual_sha256),
                              "The file's SHA-256"),
                 });
}

Shape repository() {
  const auto fingerprint = normalized(text("^ *([0-9a-fA-F] *){40}$", "40 hex digits"), usual_fingerprint);
  const auto key =
      with_fields(address(), {required("fingerprint", fingerprint, "The key's whole fingerprint")});
  const auto word = normalized(text("^[A-Za-z0-9._/+-]+$", "one word"), inside_tree);
  auto fields = record({required("type", one_of({"deb", "rpm", "conda"}), "The kind of repository")});
  return with_fields(
      with_fields(fields, address().children),
      {
          field("suite", word, "deb: the release, such as bookworm"),
          field("components", list_of(word), "deb: the archive's areas; main by default"),
          field("keyring", file(), "A file with the keys that may sign the index"),
          field("key", one_or_list_of(key), "Keys to fetch, instead of a keyring"),
          field("trusted", flag(), "Ask for no signature"),
          field("archived", flag(), "Accept expired keys and an expired index"),
          field("cross", flag(), "Take Debian's NAME-ARCH-cross packages, laid out as native ones"),
          field("recommended", flag(), "deb: for new locks and updates; an older lock may lack it"),
      });
}

std::vector<Shape> unpacking_fields() {
  return {
      field("inner", tree_path(), "A pattern for the tarball inside, where that holds the source"),
      field("exclude", list_of(tree_path()), "Patterns for paths that the build does not need"),
  };
}

}  // namespace rootsmith::recipe::shapes
