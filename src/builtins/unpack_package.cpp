#include "archive/unpack.hpp"
#include "builtins/cut_debug_data.hpp"
#include "builtins/functions.hpp"
#include "packages/install.hpp"
#include "store/store.hpp"
#include "tree/path.hpp"

namespace rootsmith::builtins {

tree::Tree unpack_package(Context& context) {
  const lock::Package package{.format = lock::parse_format(context.word("format")),
                              .download = {.url = context.word("file")}};
  const auto only = context.words("only");
  const auto keep = [patterns = tree::Patterns(only)](const std::string& path) {
    return patterns.match(path);
  };
  const auto unpack_to = [&](tree::Contents& contents) {
    return packages::unpack(package, context.archive(), contents,
                            only.empty() ? archives::MemberFilter() : keep);
  };
  if (!context.parameters.value("without_debug_data", false)) return unpack_to(context.contents);
  const TempDir folder(context.scratch);
  store::Store spool(folder.path());
  auto files = without_debug_data(unpack_to(spool), spool);
  for (const auto& [path, entry] : files.entries()) {
    if (entry.kind == tree::Kind::file)
      context.contents.add(
          [&, digest = entry.content.digest](const Sink& sink) { spool.read(digest, sink); });
  }
  return files;
}

}  // namespace rootsmith::builtins
