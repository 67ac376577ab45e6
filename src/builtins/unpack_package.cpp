#include "archive/unpack.hpp"
#include "builtins/functions.hpp"
#include "packages/install.hpp"
#include "tree/path.hpp"

namespace rootsmith::builtins {

tree::Tree unpack_package(Context& context) {
  const lock::Package package{.format = lock::parse_format(context.word("format")),
                              .download = {.url = context.word("file")}};
  const auto only = context.words("only");
  const auto keep = [patterns = tree::Patterns(only)](const std::string& path) {
    return patterns.match(path);
  };
  return packages::unpack(package, context.downloads.at(0), context.contents,
                          only.empty() ? archives::MemberFilter() : keep);
}

}  // namespace rootsmith::builtins
