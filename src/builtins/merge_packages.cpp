#include "builtins/functions.hpp"
#include "builtins/locales.hpp"
#include "builtins/parameters.hpp"
#include "packages/deb/alternatives.hpp"

namespace rootsmith::builtins {
namespace {

tree::Tree merged_whole(const std::vector<packages::Unpacked>& unpacked, const Context& context) {
  const auto selection = Selection::in(context);
  const auto will_go = [&](const std::string& path) { return selection.drops(path); };
  return packages::merge(unpacked, context.contents, context.word("prefix"), will_go);
}

}  // namespace

tree::Tree merge_packages(Context& context) {
  const auto unpacked = take_packages(context);
  auto whole = merged_whole(unpacked, context);
  if (context.parameters.value("alternatives", false))
    packages::deb::add_alternatives(whole, unpacked, context.contents);
  const auto selection = Selection::in(context);
  auto selected = selection.apply(whole);
  if (const auto locales = context.words("locales"); !locales.empty())
    add_locales(selected, Selection{selection.subdirectory}.apply(whole), locales, context.contents);
  return selected;
}

tree::Tree merge_files_of_packages(Context& context) {
  return Selection::in(context).apply(merged_whole(take_packages(context), context));
}

}  // namespace rootsmith::builtins
