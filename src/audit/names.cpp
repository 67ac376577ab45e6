#include "audit/names.hpp"

#include <elf.h>
#include <fmt/format.h>

#include "archive/reader.hpp"
#include "base/shell_patterns.hpp"
#include "tree/path.hpp"

namespace rootsmith::audit {
namespace {

// What stripping leaves as it is, the surest first. `debug_file` is the name of the one that is split off.
Strings marks_of(const elf::File& file, std::string_view debug_file) {
  Strings marks;
  for (const auto& note : file.notes) {
    if (note.type == NT_GNU_BUILD_ID) marks.push_back("id " + std::string(note.bytes));
  }
  const auto text = std::ranges::find(file.sections, ".text", &elf::Section::name);
  if (text == file.sections.end()) return marks;
  if (!file.debug_only) marks.push_back(fmt::format("code {} {}", text->address, sha256(text->bytes).hex()));
  if (marks.size() < (file.debug_only ? 1U : 2U))
    marks.push_back(fmt::format("file {} {} {}", debug_file, text->address, text->size));
  return marks;
}

// Calls `visit` with the bytes of each binary. A damaged one has no names, and is reported where it is
// audited.
void for_each_binary(const Input& input,
                     const std::function<void(const std::string&, std::string_view)>& visit) {
  for (const auto& [path, entry] : input.tree().entries()) {
    try {
      const auto bytes = entry.kind == tree::Kind::file ? input.read_binary(path) : Bytes();
      if (!bytes.view.empty()) visit(path, bytes.view);
    } catch (const Error&) {
      continue;
    }
  }
}

}  // namespace

void Names::add_allowed(std::string_view bytes, const std::string& path) {
  const auto add_object = [&](std::string_view object) {
    if (format_of(object) != Format::elf) return;
    const auto file = elf::read(object, elf::Detail::code);
    for (const auto& symbol : file.symbols) {
      if (file.is_object() && symbol.in_code && !symbol.name.empty()) allowed_.emplace(symbol.name);
    }
  };
  if (format_of(bytes) != Format::archive)
    return matches_path(allowed_files_, path) ? add_object(bytes) : void();
  auto reader = archives::Reader::from_memory(bytes, path);
  while (const auto member = reader.next()) {
    if (matches_path(allowed_files_, path, member->path)) add_object(reader.read_all());
  }
}

void Names::read_all() {
  for (const auto* input : inputs_) {
    for_each_binary(*input, [&](const std::string& path, std::string_view bytes) {
      if (!allowed_files_.empty()) add_allowed(bytes, input->display(path));
      if (format_of(bytes) != Format::elf) return;
      const auto file = elf::read(bytes, elf::Detail::sections);
      if (file.is_object() || file.is_stripped()) return;
      for (const auto& mark : marks_of(file, tree::name_of(path)))
        by_mark_.emplace(mark, Location{input, path});
    });
  }
}

std::optional<Location> Names::find(const elf::File& stripped) {
  std::call_once(read_, [&] { read_all(); });
  if (by_mark_.empty()) return std::nullopt;
  const auto link = std::ranges::find(stripped.sections, ".gnu_debuglink", &elf::Section::name);
  const auto debug_file =
      link != stripped.sections.end() ? link->bytes.substr(0, link->bytes.find('\0')) : "";
  for (const auto& mark : marks_of(stripped, debug_file)) {
    if (const auto found = by_mark_.find(mark); found != by_mark_.end()) return found->second;
  }
  return std::nullopt;
}

bool Names::is_of_allowed_object(std::string_view function) {
  if (allowed_files_.empty()) return false;
  std::call_once(read_, [&] { read_all(); });
  return allowed_.contains(function);
}

std::set<std::string> files_with_names(const fs::path& folder,
                                       const std::function<bool(const std::string&)>& is_wanted,
                                       const fs::path& among) {
  const auto input = Input::of_folder(folder);
  const auto other = among != folder ? std::optional(Input::of_folder(among)) : std::nullopt;
  Names names({other ? &*other : &input}, {});
  std::set<std::string> found;
  for_each_binary(input, [&](const std::string& path, std::string_view bytes) {
    if (!is_wanted(path) || format_of(bytes) != Format::elf) return;
    const auto file = elf::read(bytes, elf::Detail::sections);
    if (file.is_object() || !file.is_stripped()) return;
    if (const auto named = names.find(file)) found.insert(named->path);
  });
  return found;
}

}  // namespace rootsmith::audit
