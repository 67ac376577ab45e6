#include "archive/unpack.hpp"
#include "builtins/functions.hpp"
#include "tree/path.hpp"

namespace rootsmith::builtins {
namespace {

tree::Tree without_top_folder(const tree::Tree& whole) {
  if (whole.empty()) return whole;
  const auto& top = whole.entries().begin()->first;
  const auto inside = whole.subtree(top);
  return inside.entries().size() + 1 == whole.entries().size() ? inside : whole;
}

std::string below_top(const std::string& path) { return path.substr(path.find('/') + 1); }

// Stops reading at the member `end`. The rest need not be checked, as the download's hash covers the whole
// file.
archives::Members members_until(archives::Reader& reader, const std::string& end) {
  const auto next = [&reader, end] {
    const auto member = reader.next();
    return member && !end.empty() && below_top(tree::normalize(member->path)) == end ? std::nullopt : member;
  };
  return {reader.name(), next, [&reader](const Sink& sink) { reader.read(sink); }};
}

}  // namespace

tree::Tree unpack_source(Context& context) {
  const tree::Patterns excluded(context.words("exclude"));
  const bool takes_all = context.words("include").empty();
  const tree::Patterns included(context.words("include"));
  const auto keep = [&](const std::string& path) {
    const auto below = below_top(path);
    return !excluded.match(below) && (takes_all || included.match(below));
  };
  const auto pattern = context.word("inner");
  archives::Reader outer(context.archive());
  if (pattern.empty()) {
    const auto members = members_until(outer, context.parameters.value("until", ""));
    return without_top_folder(archives::unpack(members, context.contents, keep));
  }
  const tree::Patterns wanted({pattern});
  while (const auto member = outer.next()) {
    if (!wanted.match(tree::normalize(member->path))) continue;
    auto inner = archives::Reader::nested(outer);
    const auto source = archives::unpack(inner, context.contents, keep);
    while (context.reading == archives::Reading::exact && outer.next()) continue;
    return without_top_folder(source);
  }
  throw UsageError("the source tarball holds nothing like '" + pattern + "'", "Correct 'inner'.");
}

}  // namespace rootsmith::builtins
