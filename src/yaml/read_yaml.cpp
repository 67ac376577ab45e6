#include <fmt/format.h>
#include <yaml-cpp/eventhandler.h>
#include <yaml-cpp/exceptions.h>
#include <yaml-cpp/parser.h>

#include <map>
#include <optional>
#include <sstream>

#include "base/json.hpp"
#include "yaml/value.hpp"

namespace rootsmith::yaml {
namespace {

constexpr std::size_t max_file_size = 250'000;
constexpr std::size_t max_depth = 32;
// These two limits include what anchors and aliases copy.
constexpr std::size_t max_values = 20'000;
constexpr std::size_t max_text = 4'000'000;

// Builds values from the parser's events, as yaml-cpp's own nodes let through duplicate keys and cycles.
class ValueBuilder : public YAML::EventHandler {
 public:
  explicit ValueBuilder(fs::path file) : file_(std::move(file)) {}

  Value parse(const std::string& source) {
    std::istringstream lines(source);
    for (std::string line; std::getline(lines, line);) lines_.push_back(line);
    std::istringstream stream(source);
    YAML::Parser parser(stream);
    while (parser.HandleNextDocument(*this)) continue;
    return std::move(root_);
  }

  // Refuses a line that is indented with a tab. Inside a block of text, where no value starts, tabs are fine.
  Location place(const YAML::Mark& mark) const {
    const Location where{file_, std::max(mark.line, 0) + 1};
    const auto line = line_at(mark);
    if (line.find('\t') < line.find_first_not_of(" \t")) {
      throw where.error("a tab is used as indentation", "Use spaces.");
    }
    return where;
  }

  UsageError syntax_error(const YAML::Exception& error) const {
    for (int line = 0; line <= error.mark.line && line < std::ssize(lines_); ++line) {
      if (lines_[line].find(":\u00a0") == std::string::npos) continue;
      return Location{file_, line + 1}.error("a no-break space follows the colon", "Type a plain space.");
    }
    return place(error.mark)
        .error("this is not valid YAML: " + error.msg,
               "Check the indentation and brackets, and quote text that holds ': ' or begins with '*'.");
  }

  UsageError open_quote() const {
    return Location{file_, last_scalar_line_}.error("a quote is never closed");
  }

  // An unclosed quote swallows the rest of the file, so only the last scalar can have one.
  bool may_end_in_quotes() const { return !last_scalar_is_plain_; }

  void OnDocumentStart(const YAML::Mark& mark) override {
    document_ = {file_, mark.line + 1};
    if (++documents_ > 2) refuse_second_document();
  }
  void OnDocumentEnd() override {}

  void OnNull(const YAML::Mark& mark, YAML::anchor_t anchor) override {
    // A trailing `---` starts an empty document, which is harmless.
    if (open_.empty()) return;
    // The parser reports a missing value at the next token, and the word null where it stands.
    const auto& key = open_.back().key;
    const auto column = static_cast<std::size_t>(mark.column);
    const bool written = key && key->where.line == mark.line + 1 && column > 0 &&
                         line_at(mark).find_first_of(",}", column) != column;
    add({.kind = written ? Value::Kind::null : Value::Kind::blank, .where = {file_, mark.line + 1}}, anchor);
  }

  void OnScalar(const YAML::Mark& mark, const std::string& tag, YAML::anchor_t anchor,
                const std::string& text) override {
    auto value = start(Value::Kind::text, mark, tag);
    if (!is_utf8(text) || text.find('\0') != text.npos)
      throw value.where.error("this is not UTF-8 text", "Save the file as UTF-8.");
    value.text = text;
    last_scalar_line_ = value.where.line;
    last_scalar_is_plain_ = tag == "?";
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

  std::string_view line_at(const YAML::Mark& mark) const {
    return mark.line >= 0 && mark.line < std::ssize(lines_) ? lines_[mark.line] : std::string_view();
  }

  [[noreturn]] void refuse_second_document() const {
    throw document_.error("a second YAML document starts here",
                          "A spec is one document: remove the '---', or line this up with the first key.");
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
  Strings lines_;
  std::vector<Open> open_;
  std::map<YAML::anchor_t, Value> anchors_;
  Value root_;
  Location document_;
  int last_scalar_line_ = 1;
  bool last_scalar_is_plain_ = false;
  int documents_ = 0;
  std::size_t values_ = 0;
  std::size_t text_ = 0;
};

// yaml-cpp lets an open quote swallow the rest of a file that ends in a newline. It does
// notice when more text follows.
bool ends_inside_quotes(const fs::path& file, const std::string& source) {
  try {
    ValueBuilder(file).parse(source + "##");
  } catch (const YAML::Exception& error) {
    return error.msg == YAML::ErrorMsg::EOF_IN_SCALAR;
  } catch (const UsageError&) {
    return false;
  }
  return false;
}

}  // namespace

Value read_yaml(const fs::path& file) {
  if (fs::file_size(file) > max_file_size)
    throw Location{file, 1}.error("the file is over " + human_size(max_file_size));
  return parse_yaml(read_file(file), file);
}

Value parse_yaml(const std::string& source, const fs::path& file) {
  const Location top{file, 1};
  ValueBuilder builder(file);
  Value root;
  try {
    root = builder.parse(source);
  } catch (const YAML::Exception& error) {
    if (error.msg == YAML::ErrorMsg::EOF_IN_SCALAR) throw builder.open_quote();
    throw builder.syntax_error(error);
  }
  if (builder.may_end_in_quotes() && ends_inside_quotes(file, source)) throw builder.open_quote();
  if (root && root.kind != Value::Kind::map) throw root.where.error("a spec is a map of 'key: value' lines");
  if (root.items.empty())
    throw top.error("the file is empty", "'rootsmith init NAME' writes a starter spec.");
  return root;
}

}  // namespace rootsmith::yaml
