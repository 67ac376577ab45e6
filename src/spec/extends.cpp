#include "spec/extends.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "spec/schema.hpp"
#include "spec/shipped.hpp"
#include "yaml/overlay.hpp"
#include "yaml/suggest.hpp"
#include "yaml/validate.hpp"

namespace rootsmith::spec {
namespace {

constexpr std::size_t max_files = 64;

Strings row_names(const Value& matrix) {
  Strings names;
  for (const auto& row : matrix.items) {
    if (std::ranges::count(names, row["name"].text) > 0)
      throw row.where.error(fmt::format("the matrix has two rows named '{}'", row["name"].text),
                            "Rename one.");
    names.push_back(row["name"].text);
  }
  if (names.empty()) throw matrix.where.error("matrix has no rows", "Add some, or remove it.");
  return names;
}

const Value& row_named(const Value& matrix, const std::string& name) {
  const auto names = row_names(matrix);
  const auto found = std::ranges::find(names, name);
  if (found == names.end())
    throw matrix.where.error("the matrix has no row '" + name + "'", yaml::suggest(name, names));
  return matrix.items[static_cast<std::size_t>(found - names.begin())];
}

class ExtendsReader {
 public:
  explicit ExtendsReader(std::string row) : chosen_(std::move(row)) {}

  Merged read(const Address& address) {
    apply(address);
    if (!chosen_.empty() && rows_.empty())
      throw Location{address.file, 1}.error("there is no matrix to take the row '" + chosen_ + "' from");
    return {std::move(root_), {locks_.rbegin() + 1, locks_.rend()}, rows_};
  }

 private:
  // Returns whether the file stands for a whole matrix: its own, or one that it extends.
  bool apply(const Address& address) {
    const auto& file = address.file;
    const auto& picked = address.row;
    auto own = address.target ? spec_of(*address.target) : yaml::read_yaml(file);
    // First, as a later version of the format would fail on its new keys.
    if (auto* version = own.find("schema")) validate(*version, *spec_schema().child("schema"), "schema");
    validate(own, spec_schema());

    open_.push_back(fs::weakly_canonical(fs::absolute(file)));
    const bool inherits_matrix = apply_parents(own);
    applied_.push_back(open_.back());
    open_.pop_back();

    const auto matrix = own["matrix"].kind == Value::Kind::list ? own["matrix"] : Value();
    if (!picked.empty() && !matrix)
      throw Location{file, 1}.error("this file has no matrix to take the row '" + picked + "' from");
    const bool whole_matrix = inherits_matrix || (matrix && picked.empty());
    if (matrix && picked.empty()) offer_rows(matrix);
    for (const auto* key : {"extends", "matrix"}) own.erase(key);
    for (const auto* key : {"name", "description"}) root_.erase(key);
    overlay(root_, own, spec_schema());

    auto lock = fs::path(applied_.back()).replace_extension(".lock");
    if (const auto& row = whole_matrix && picked.empty() ? chosen_ : picked; !row.empty()) {
      if (matrix) overlay_entries(root_, row_named(matrix, row), spec_schema());
      const auto name = own["name"].kind == Value::Kind::text ? own["name"].text + "-" + row : row;
      entry_of(root_, "name") = {.kind = Value::Kind::text, .key = "name", .where = own.where, .text = name};
      lock.replace_filename(name + ".lock");
    }
    locks_.push_back(lock);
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
      inherits_matrix |= apply(find_spec(parent.text, fs::absolute(parent.where.file).parent_path()));
    }
    return inherits_matrix;
  }

  void offer_rows(const Value& matrix) {
    if (!rows_.empty())
      throw matrix.where.error("a spec can have only one matrix",
                               "Extend one row of the other, as FILE:ROW.");
    rows_ = row_names(matrix);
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
  Strings rows_;
  Value root_;
  std::vector<fs::path> locks_;
  std::vector<fs::path> open_;
  std::vector<fs::path> applied_;
};

}  // namespace

Merged read_with_extends(const Address& address) {
  return ExtendsReader(address.row).read({address.file, "", address.target});
}

}  // namespace rootsmith::spec
