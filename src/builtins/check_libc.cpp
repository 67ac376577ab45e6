#include <fmt/format.h>

#include "audit/audit.hpp"
#include "base/error.hpp"
#include "builtins/functions.hpp"
#include "builtins/parameters.hpp"
#include "derive/headers.hpp"
#include "tree/path.hpp"

namespace rootsmith::builtins {

std::string check_libc_implementation(const Json&) { return audit::rules_digest(); }

tree::Tree check_libc(Context& context) {
  const auto libc = context.take("files");
  const auto target = target_from(context.parameters.at("target"));
  const auto glibc = derive::glibc_version(libc, context.contents);
  if (!glibc) {
    throw UsageError(
        "the sysroot has no glibc with headers",
        "Add libc6-dev or glibc-devel, or set 'subdirectory' to the folder that holds usr/include.");
  }
  if (!target.glibc.empty() && compare_versions(*glibc, target.glibc) > 0) {
    throw UsageError(
        fmt::format("the sysroot has glibc {}, which is newer than target.glibc {}", *glibc, target.glibc),
        "Take the sysroot from an older distribution, set 'derive_glibc: true' in it, or raise "
        "target.glibc.");
  }
  const tree::Patterns start_up({"**/crt[1in].o", "**/Scrt1.o", "**/libc_nonshared.a"});
  const auto linked_into_all =
      libc.filter([&](const auto& path, const auto&) { return start_up.match(path); });
  auto report = audit::audit_tree(linked_into_all, context.contents, {.target = target}, 1);
  if (!report.passed()) {
    // The start-up files all fail in the same way, so only the first is reported.
    std::erase_if(report.files, [](const auto& file) { return file.findings.empty(); });
    report.files.resize(1);
    report.notes.clear();
    throw UsageError(
        "the sysroot's start-up files, which every program holds, do not suit the target\n" + report.text(),
        "Take the sysroot from a distribution for this CPU, or raise target.cpu.");
  }
  return {};
}

}  // namespace rootsmith::builtins
