#include <fmt/format.h>
#include <yaml-cpp/eventhandler.h>
#include <yaml-cpp/exceptions.h>
#include <yaml-cpp/parser.h>

#include <map>
#include <optional>
#include <set>
#include <sstream>

#include "base/json.hpp"
#include "spec/value.hpp"

namespace rootsmith::spec {
namespace {

constexpr std::size_t max_file_size = 1'000'000;
constexpr std::size_t max_depth = 32;
// These two count what anchors and aliases copy.
constexpr std::size_t max_values = 20'000;
constexpr std::size_t max_text = 4'000'000;

bool is_text(const std::string& bytes) {
  try {
    return !Json(bytes).dump().empty() && bytes.find('\0') == std::string::npos;
  } catch (const Json::type_error&) {
    return false;
  }
}

// Builds values from the parser's events, as yaml-cpp's own nodes let through duplicate keys and cycles.
class ValueBuilder : public YAML::EventHandler {
 public:
  ValueBuilder(fs::path file, const std::string& source) : file_(std::move(file)) {
    std::istringstream lines(source);
    int number = 0;
    for (std::string line; std::getline(lines, line); ++number) {
      if (line.find('\t') < line.find_first_not_of(" \t")) tabbed_lines_.insert(number);
    }
  }

  Value parse(const std::string& source) {
    std::istringstream stream(source);
    YAML::Parser parser(stream);
    while (parser.HandleNextDocument(*this)) continue;
    return std::move(root_);
  }

  // Refuses a line that is indented with a tab. Inside a block of text, where no value starts, tabs are fine.
  Location place(const YAML::Mark& mark) const {
    const Location where{file_, std::max(mark.line, 0) + 1};
    if (tabbed_lines_.contains(mark.line)) throw where.error("a tab is used as indentation", "Use spaces.");
    return where;
  }

  const Location& last_scalar() const { return last_scalar_; }

  void OnDocumentStart(const YAML::Mark& mark) override {
    document_ = {file_, mark.line + 1};
    if (++documents_ > 2) refuse_second_document();
  }
  void OnDocumentEnd() override {}

  void OnNull(const YAML::Mark& mark, YAML::anchor_t anchor) override {
    // A closing `---` with nothing after it loses nothing.
    if (open_.empty()) return;
    // The parser reports a missing value at the next token, which is on a later line or ends the file.
    const auto& key = open_.back().key;
    const bool written = key && key->where.line == mark.line + 1 && mark.column > 0;
    add({.kind = written ? Value::Kind::null : Value::Kind::blank, .where = {file_, mark.line + 1}}, anchor);
  }

  void OnScalar(const YAML::Mark& mark, const std::string& tag, YAML::anchor_t anchor,
                const std::string& text) override {
    auto value = start(Value::Kind::text, mark, tag);
    if (!is_text(text)) throw value.where.error("this is not UTF-8 text", "Save the file as UTF-8.");
    value.text = text;
    last_scalar_ = value.where;
    add(std::move(value), anchor);
  }

  void OnAlias(const YAML::Mark& mark, YAML::anchor_t anchor) override {
    const auto found = anchors_.find(anchor);
    if (found == anchors_.end()) throw place(mark).error("an alias is inside its own anchor");
    count(found->second, place(mark), open_.size());
    add(found->second, YAML::NullAnchor);
  }

  void OnSequenceStart(const YAML::Mark& mark, const std::string& tag, YAML::anchor_t anchor,
                       YAML::EmitterStyle::value) override {
    open_.push_back({start(Value::Kind::list, mark, tag), anchor});
  }
  void OnSequenceEnd() override { close(); }

  void OnMapStart(const YAML::Mark& mark, const std::string& tag, YAML::anchor_t anchor,
                  YAML::EmitterStyle::value) override {
    open_.push_back({start(Value::Kind::map, mark, tag), anchor});
  }
  void OnMapEnd() override { close(); }

 private:
  struct Open {
    Value value;
    YAML::anchor_t anchor;
    // The key that waits for its value.
    std::optional<Value> key;
  };

  [[noreturn]] void refuse_second_document() const {
    throw document_.error("a second YAML document starts here", "A spec is one document: remove the '---'.");
  }

  Value start(Value::Kind kind, const YAML::Mark& mark, const std::string& tag) {
    if (documents_ > 1) refuse_second_document();
    Value value{.kind = kind, .where = place(mark)};
    if (tag != "?" && tag != "!" && !tag.starts_with("tag:yaml.org,2002:")) {
      throw value.where.error(fmt::format("the YAML tag '{}' means nothing here", tag),
                              "Put text that begins with '!' in quotes.");
    }
    count(value, value.where, open_.size());
    return value;
  }

  void count(const Value& value, const Location& where, std::size_t depth) {
    if (depth > max_depth) throw where.error(fmt::format("values are nested over {} deep", max_depth));
    text_ += value.key.size() + value.text.size();
    if (++values_ > max_values || text_ > max_text) {
      throw where.error(fmt::format("with its aliases expanded, the file has over {} values or {} of text",
                                    max_values, human_size(max_text)));
    }
    for (const auto& item : value.items) count(item, where, depth + 1);
  }

  void close() {
    auto closed = std::move(open_.back());
    open_.pop_back();
    if (const auto* merged = closed.value.find("<<")) expand_merge_key(closed.value, *merged);
    add(std::move(closed.value), closed.anchor);
  }

  static void expand_merge_key(Value& map, Value merged) {
    map.erase("<<");
    for (const auto& source : merged.kind == Value::Kind::list ? merged.items : std::vector{merged}) {
      if (source.kind != Value::Kind::map) throw merged.where.error("'<<' takes a map, or a list of maps");
      for (const auto& entry : source.items) {
        if (map.find(entry.key) == nullptr) map.items.push_back(entry);
      }
    }
  }

  void add(Value value, YAML::anchor_t anchor) {
    if (anchor != YAML::NullAnchor) {
      count(value, value.where, 0);
      anchors_[anchor] = value;
    }
    if (open_.empty()) {
      root_ = std::move(value);
      return;
    }
    auto& [parent, parent_anchor, key] = open_.back();
    if (parent.kind == Value::Kind::list) {
      parent.items.push_back(std::move(value));
    } else if (key) {
      value.key = key->text;
      value.where = key->where;
      parent.items.push_back(std::move(value));
      key.reset();
    } else if (value.kind != Value::Kind::text) {
      throw value.where.error("a key must be text", "Put it in quotes.");
    } else if (const auto* first = parent.find(value.text)) {
      throw value.where.error(
          fmt::format("the key '{}' is given twice, first on line {}", value.text, first->where.line),
          "Keep one of them.");
    } else {
      key = std::move(value);
    }
  }

  fs::path file_;
  std::set<int> tabbed_lines_;
  std::vector<Open> open_;
  std::map<YAML::anchor_t, Value> anchors_;
  Value root_;
  Location document_;
  Location last_scalar_;
  int documents_ = 0;
  std::size_t values_ = 0;
  std::size_t text_ = 0;
};

// yaml-cpp lets an open quote swallow the rest of a file that ends in a newline. It does
// notice when more text follows.
bool ends_inside_quotes(const fs::path& file, const std::string& source) {
  try {
    ValueBuilder(file, "").parse(source + "##");
  } catch (const YAML::Exception& error) {
    return error.msg == YAML::ErrorMsg::EOF_IN_SCALAR;
  } catch (const UsageError&) {
    return false;
  }
  return false;
}

}  // namespace

Value read_yaml(const fs::path& file) {
  const Location top{file, 1};
  if (fs::file_size(file) > max_file_size) throw top.error("the file is over " + human_size(max_file_size));
  const auto source = read_file(file);
  ValueBuilder builder(file, source);
  Value root;
  try {
    root = builder.parse(source);
  } catch (const YAML::Exception& error) {
    if (error.msg == YAML::ErrorMsg::EOF_IN_SCALAR) {
      throw(builder.last_scalar().line > 0 ? builder.last_scalar() : top).error("a quote is never closed");
    }
    throw builder.place(error.mark)
        .error("this is not valid YAML: " + error.msg,
               "Check the indentation and brackets, and quote text that holds ': ' or begins with '*'.");
  }
  if (ends_inside_quotes(file, source)) throw builder.last_scalar().error("a quote is never closed");
  if (root && root.kind != Value::Kind::map) throw root.where.error("a spec is a map of 'key: value' lines");
  if (root.items.empty())
    throw top.error("the file is empty", "'rootsmith init NAME' writes a starter spec.");
  return root;
}

}  // namespace rootsmith::spec
