#include "packages/conda/package_file.hpp"

#include <fmt/format.h>

#include <iomanip>
#include <sstream>

#include "base/documents.hpp"
#include "base/error.hpp"
#include "tree/path.hpp"

namespace rootsmith::packages::conda {
namespace {

struct Placeholder {
  std::string path;
  std::string text = "/opt/anaconda1anaconda2anaconda3";
  bool binary = false;
};

bool is_info(const std::string& path) { return path == "info" || path.starts_with("info/"); }

std::vector<Placeholder> placeholders_in_json(const std::string& text) {
  std::vector<Placeholder> found;
  try {
    for (const auto& item : parse_json(text).value("paths", Json::array())) {
      if (!item.contains("prefix_placeholder") || !item["prefix_placeholder"].is_string()) continue;
      found.push_back(
          {item.value("_path", ""), item["prefix_placeholder"], item.value("file_mode", "") == "binary"});
    }
  } catch (const Json::exception&) {
    throw Error("its info/paths.json is damaged");
  }
  return found;
}

std::vector<Placeholder> placeholders(const tree::Tree& package, const tree::Contents& contents) {
  if (const auto* paths = package.find("control/paths.json"))
    return placeholders_in_json(contents.read_text(paths->content.digest));
  std::vector<Placeholder> found;
  if (const auto* list = package.find("control/has_prefix")) {
    // Older packages: "PLACEHOLDER MODE PATH", or the path alone.
    for (const auto& line : split(contents.read_text(list->content.digest), '\n')) {
      std::istringstream stream(line);
      Strings words;
      for (std::string word; stream >> std::quoted(word);) words.push_back(word);
      if (words.size() == 1) found.push_back({words[0]});
      if (words.size() == 3) found.push_back({words[2], words[0], words[1] == "binary"});
    }
  }
  return found;
}

// Each C string keeps its length, padded with zeros, so that no offset in the file moves.
std::string replace_in_binary(std::string bytes, const Placeholder& placeholder, const std::string& prefix) {
  for (auto start = bytes.find(placeholder.text); start != std::string::npos;) {
    if (prefix.size() > placeholder.text.size()) {
      throw Error(fmt::format("{} has room for a prefix of {} bytes, and '{}' is longer", placeholder.path,
                              placeholder.text.size(), prefix));
    }
    const auto length = std::min(bytes.find('\0', start), bytes.size()) - start;
    auto text = replace_all(bytes.substr(start, length), placeholder.text, prefix);
    text.resize(length, '\0');
    bytes.replace(start, length, text);
    start = bytes.find(placeholder.text, start + length);
  }
  return bytes;
}

}  // namespace

tree::Tree unpack(const archives::File& file, tree::Contents& contents, const archives::MemberFilter& keep) {
  const auto wanted = [&](const std::string& path) {
    if (is_info(path)) return !path.starts_with("info/recipe") && !path.starts_with("info/test");
    return !keep || keep(path);
  };
  tree::Tree whole;
  if (const auto first = archives::Reader(file).next();
      first && (first->path == "metadata.json" || first->path.ends_with(".tar.zst"))) {
    archives::Reader package(file);
    while (const auto member = package.next()) {
      if (!member->path.ends_with(".tar.zst")) continue;
      auto inner = archives::Reader::nested(package);
      whole.overlay(archives::unpack(inner, contents, wanted));
    }
  } else {
    archives::Reader package(file);
    whole = archives::unpack(package, contents, wanted);
  }
  if (whole.find("info/index.json") == nullptr)
    throw Error("it is not a conda package, as it has no info/index.json");

  // Owners and modes are those of whoever built the package, and conda ignores them too.
  tree::Tree tree;
  tree.put("data", tree::Entry::directory());
  for (auto [path, entry] : whole.entries()) {
    entry.uid = entry.gid = 0;
    if (entry.kind == tree::Kind::directory) entry.mode = 0755;
    if (entry.kind == tree::Kind::file) entry.mode = (entry.mode & 0100) != 0 ? 0755 : 0644;
    tree.put(is_info(path) ? "control" + path.substr(4) : "data/" + path, entry);
  }
  return tree;
}

tree::Tree relocated_data(const tree::Tree& package, tree::Contents& contents, const std::string& prefix) {
  auto data = package.subtree("data");
  // The placeholder is always followed by the slash of a path below it.
  const auto folder = prefix.substr(0, prefix.find_last_not_of('/') + 1);
  for (const auto& placeholder : placeholders(package, contents)) {
    const auto* entry = data.find(tree::normalize(placeholder.path));
    if (entry == nullptr || entry->kind != tree::Kind::file || placeholder.text.empty()) continue;
    if (placeholder.text.find('\0') != std::string::npos)
      throw Error("the placeholder for " + placeholder.path + " is damaged: it holds a zero byte");
    auto bytes = contents.read_text(entry->content.digest);
    bytes = placeholder.binary ? replace_in_binary(std::move(bytes), placeholder, folder)
                               : replace_all(std::move(bytes), placeholder.text, folder);
    data.put(placeholder.path, tree::Entry::file(contents.add_text(bytes), entry->mode));
  }
  return data;
}

}  // namespace rootsmith::packages::conda
