#include "spec/extends.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "spec/schema.hpp"
#include "spec/shipped.hpp"
#include "target/name.hpp"
#include "yaml/overlay.hpp"
#include "yaml/suggest.hpp"
#include "yaml/validate.hpp"

namespace rootsmith::spec {
namespace {

constexpr std::size_t max_files = 64;

// "rhel7/x86_64" is rhel7-x86_64, and "docker.io/library/debian:12" is debian12-x86_64 on such a machine.
std::string row_name(const std::string& text) {
  if (text.find_first_of("/:") == std::string::npos) return text;
  try {
    if (const auto target = TargetName::parse(text))
      return target->name + (target->compiler.empty() ? "" : "-" + target->compiler);
  } catch (const UsageError&) {
    // Ignore the error here. Reading the row's `extends` reports it, with its place.
  }
  return replace_all(replace_all(text, "/", "-"), ":", "-");
}

// For rows that row_name cannot tell apart, as alpine:3.18 and alpine:3.19 are one system here.
std::string row_name_as_typed(const std::string& text) {
  if (text.find_first_of("/:") == std::string::npos) return text;
  auto name = lower_case(text);
  std::ranges::replace_if(
      name, [](char each) { return each == '/' || each == ':' || each == '@'; }, '-');
  return name;
}

std::string row_name_in(const SpecFile& file, const std::string& text) {
  const auto as_typed = row_name_as_typed(text);
  return file.row_numbers.contains(as_typed) ? as_typed : row_name(text);
}

// The row "rhel7/x86_64" is {name: rhel7-x86_64, extends: rhel7/x86_64}.
void spell_out_rows(Value& root) {
  auto* matrix = root.find("matrix");
  if (matrix == nullptr || matrix->kind != Value::Kind::list) return;
  Strings names;
  std::map<std::string, int> uses;
  for (const auto& row : matrix->items) {
    const auto stem = row.text.ends_with(".yaml") ? fs::path(row.text).stem().string() : row.text;
    ++uses[names.emplace_back(row.kind == Value::Kind::text ? row_name(stem) : row["name"].text)];
  }
  for (std::size_t i = 0; i < names.size(); ++i) {
    auto& row = matrix->items[i];
    if (row.kind != Value::Kind::text) continue;
    const auto name =
        uses[names[i]] == 1 || row.text.ends_with(".yaml") ? names[i] : row_name_as_typed(row.text);
    const auto entry = [&](const char* key, const std::string& text) {
      return Value{.kind = Value::Kind::text, .key = key, .where = row.where, .text = text};
    };
    row = {.kind = Value::Kind::map,
           .where = row.where,
           .items = {entry("name", name), entry("extends", row.text)}};
  }
}

// A compiler needs a sysroot too, so `triple: NAME:COMPILER` extends that whole name.
void spell_out_compiler(Value& spec) {
  if (spec.kind != Value::Kind::map || spec["target"]["triple"].kind != Value::Kind::text) return;
  auto& triple = *spec.find("target")->find("triple");
  const auto [bare, compiler] = split_compiler(triple.text);
  if (compiler.empty()) return;
  const Value parent{.kind = Value::Kind::text, .where = triple.where, .text = triple.text};
  triple.text = bare;
  auto& parents = yaml::entry_of(spec, "extends");
  if (parents.kind == Value::Kind::map) return;
  if (parents.kind == Value::Kind::text)
    parents.items = {{.kind = Value::Kind::text, .where = parents.where, .text = parents.text}};
  parents = {.kind = Value::Kind::list, .key = "extends", .where = parent.where, .items = parents.items};
  parents.items.push_back(parent);
}

// The spec that a target's name stands for is in no file, so its errors point to the line that gives the
// name.
void move_places(Value& value, const fs::path& from, const Location& to) {
  if (value.where.file == from) value.where = to;
  for (auto& item : value.items) move_places(item, from, to);
}

// Returns null for an architecture that is not shipped. The spec's own folders may define it, or it is
// refused later.
const target::Architecture* shipped_architecture(const Value& triple) {
  try {
    const auto& targets = target::Table::shipped();
    return target::Name::require(triple.text, targets).with_machine(targets).target.architecture;
  } catch (const UsageError&) {
    return nullptr;
  }
}

// `before` is the target as it was until a later file gave it another triple.
void refuse_what_is_kept(const Value& before, const Value& root) {
  const auto& triple = root["target"]["triple"];
  if (!before || !triple) return;
  const auto* was = shipped_architecture(before["triple"]);
  const auto* is = shipped_architecture(triple);
  if (was == nullptr || is == nullptr || was->name == is->name) return;
  const auto refuse = [&](const std::string& kept) {
    return triple.where.error(
        fmt::format("target.triple: '{}' is for {}, and what the spec extends is for {}, with {}",
                    triple.text, is->name, was->name, kept),
        fmt::format("Extend a name or a spec for {} in its place.", is->name));
  };
  for (const auto& [key, known] : {std::pair("cpu", &is->cpu_levels), std::pair("fpu", &is->fpus)}) {
    const auto& kept = root["target"][key].text;
    if (!kept.empty() && kept == before[key].text &&
        std::ranges::count(*known, kept.substr(0, kept.find('+'))) == 0)
      throw refuse(fmt::format("the {} {}", key, kept));
  }
  // Such a sysroot's packages are named for their machine, and do not follow the triple.
  if (root["sysroot"]["subdirectory"].text.starts_with(was->triple.substr(0, was->triple.find('-') + 1)))
    throw refuse("a sysroot for that");
}

UsageError repeated_row(const Value& first, const Value& second) {
  const auto said = [](const Value& row) {
    return row["extends"] ? "'" + join(row["extends"].texts(), ", ") + "'"
                          : fmt::format("line {}", row.where.line);
  };
  return second.where.error(fmt::format("the matrix has two rows named '{}': {} and {}", second["name"].text,
                                        said(first), said(second)),
                            "Remove one, or give it another name, as in {name: NAME, extends: ...}.");
}

SpecFile parse_file(const Address& address) {
  SpecFile parsed{address.target ? spec_of(*address.target) : yaml::read_yaml(address.file)};
  auto& own = parsed.root;
  // Check the version first, as a spec in a later format would otherwise fail on its new keys.
  if (auto* version = own.find("schema")) validate(*version, *spec_schema().child("schema"), "schema");
  spell_out_rows(own);
  spell_out_compiler(own);
  if (auto* matrix = own.find("matrix")) std::ranges::for_each(matrix->items, spell_out_compiler);
  validate(own, spec_schema());
  if (own["matrix"].kind == Value::Kind::list) parsed.matrix = own["matrix"];
  own.erase("matrix");
  for (const auto& row : parsed.matrix.items) {
    if (const auto [first, is_new] = parsed.row_numbers.emplace(row["name"].text, parsed.rows.size());
        !is_new)
      throw repeated_row(parsed.matrix.items[first->second], row);
    parsed.rows.push_back(row["name"].text);
  }
  if (parsed.matrix && parsed.rows.empty())
    throw parsed.matrix.where.error("matrix has no rows", "Add some, or remove it.");
  return parsed;
}

const Value& row_named(const SpecFile& file, const std::string& name) {
  if (file.row_numbers.contains(name)) return file.matrix.items[file.row_numbers.at(name)];
  throw file.matrix.where.error("the matrix has no row '" + name + "'", yaml::suggest(name, file.rows));
}

class ExtendsReader {
 public:
  ExtendsReader(std::string row, SpecFiles& files) : chosen_(std::move(row)), files_(files) {}

  Merged read(const Address& address) {
    apply(address);
    refuse_what_is_kept(replaced_target_, root_);
    if (!chosen_.empty() && rows_ == nullptr)
      throw Location{address.file, 1}.error("there is no matrix to take the row '" + chosen_ + "' from");
    return {std::move(root_),
            {locks_.rbegin() + 1, locks_.rend()},
            rows_ == nullptr  ? Strings()
            : chosen_.empty() ? *rows_
                              : Strings{chosen_},
            base_name_,
            applied_,
            row_locks_};
  }

 private:
  // Returns whether the file stands for a whole matrix: its own, or one that it extends.
  bool apply(const Address& address, const Value& named_by = {}) {
    const auto& file = address.file;
    const auto name_of_file = file.string() + (address.target ? ":" + address.target->compiler : "");
    if (!files_.contains(name_of_file)) files_.emplace(name_of_file, parse_file(address));
    const auto& parsed = files_.at(name_of_file);
    auto own = parsed.root;
    const auto picked = row_name_in(parsed, address.row);
    if (parsed.matrix && picked.empty()) chosen_ = row_name_in(parsed, chosen_);

    open_.push_back(fs::weakly_canonical(fs::absolute(file)));
    const auto& own_row = picked.empty() ? chosen_ : picked;
    const Value none;
    const auto& row_value = parsed.matrix && !own_row.empty() ? row_named(parsed, own_row) : none;
    apply_parents(row_value);
    const auto triple = root_["target"]["triple"];
    const bool inherits_matrix = apply_parents(own);
    if (const auto& now = root_["target"]["triple"];
        row_value["extends"] && (now.where.text() != triple.where.text() || now.text != triple.text)) {
      throw row_value.where.error(
          "this row names what it extends, and the file's own 'extends' has a target too",
          "Make that target another row.");
    }
    applied_.push_back(open_.back());
    open_.pop_back();

    const auto& matrix = parsed.matrix;
    if (!picked.empty() && !matrix)
      throw Location{file, 1}.error("this file has no matrix to take the row '" + picked + "' from");
    const bool whole_matrix = inherits_matrix || (matrix && picked.empty());
    if (matrix && picked.empty()) offer_rows(parsed);
    own.erase("extends");
    for (const auto* key : {"name", "description"}) root_.erase(key);
    if (address.target && named_by) move_places(own, file, named_by.where);
    note_new_triple(own);
    overlay(root_, own, spec_schema());

    auto lock = fs::path(applied_.back()).replace_extension(".lock");
    if (const auto& row = whole_matrix && picked.empty() ? chosen_ : picked; !row.empty()) {
      auto changes = row_value;
      changes.erase("extends");
      note_new_triple(changes);
      if (matrix) overlay_entries(root_, changes, spec_schema());
      const auto name = own["name"].kind == Value::Kind::text ? own["name"].text + "-" + row : row;
      entry_of(root_, "name") = {.kind = Value::Kind::text, .key = "name", .where = own.where, .text = name};
      lock.replace_filename(name + ".lock");
    }
    base_name_ = own["name"].text_or(root_["name"].text);
    locks_.push_back(lock);
    if (whole_matrix || matrix)
      row_locks_.push_back(lock.parent_path() / (own["name"] ? own["name"].text + "-" : ""));
    return whole_matrix;
  }

  bool apply_parents(const Value& own) {
    bool inherits_matrix = false;
    for (const auto& parent : own["extends"].items) {
      refuse_cycle(parent);
      if (std::ranges::count(applied_, parent.file) > 0) continue;
      if (open_.size() + applied_.size() >= max_files) {
        throw parent.where.error(fmt::format("extends reaches over {} files", max_files));
      }
      inherits_matrix |= apply(find_spec(parent.text, fs::absolute(parent.where.file).parent_path()), parent);
    }
    return inherits_matrix;
  }

  void note_new_triple(const Value& own) {
    if (own["target"]["triple"] && root_["target"]["triple"]) replaced_target_ = root_["target"];
  }

  void offer_rows(const SpecFile& file) {
    if (rows_ != nullptr)
      throw file.matrix.where.error("a spec can have only one matrix",
                                    "Extend one row of the other, as FILE:ROW.");
    rows_ = &file.rows;
  }

  void refuse_cycle(const Value& parent) const {
    Strings names;
    for (auto file = std::ranges::find(open_, parent.file); file != open_.end(); ++file) {
      names.push_back(file->filename());
    }
    if (names.empty()) return;
    throw parent.where.error(
        fmt::format("extends makes a cycle: {} -> {}", join(names, " -> "), names.front()),
        "Move what they share into a file that both extend.");
  }

  std::string chosen_;
  SpecFiles& files_;
  const Strings* rows_ = nullptr;
  Value root_;
  Value replaced_target_;
  std::vector<fs::path> locks_;
  std::vector<fs::path> row_locks_;
  std::string base_name_;
  std::vector<fs::path> open_;
  std::vector<fs::path> applied_;
};

}  // namespace

Merged read_with_extends(const Address& address, SpecFiles& files) {
  return ExtendsReader(address.row, files).read({address.file, "", address.target});
}

Merged read_with_extends(const Address& address) {
  SpecFiles files;
  return read_with_extends(address, files);
}

}  // namespace rootsmith::spec
