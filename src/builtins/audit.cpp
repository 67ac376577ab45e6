#include "audit/audit.hpp"
#include "base/error.hpp"
#include "builtins/functions.hpp"
#include "builtins/parameters.hpp"
#include "tree/path.hpp"

namespace rootsmith::builtins {
namespace {

// A toolchain holds files for two machines. `those` are one machine's, `except` some; `others` are the rest.
tree::Tree chosen_files(Context& context) {
  const tree::Patterns those(context.words("those"));
  const tree::Patterns except(context.words("except"));
  const bool others = context.parameters.value("others", true);
  return context.take("files").filter([&](const std::string& path, const auto&) {
    return (those.match(path) && !except.match(path)) != others;
  });
}

}  // namespace

std::string audit_implementation(const Json&) { return audit::rules_digest(); }

tree::Tree audit_files(Context& context) {
  audit::Policy policy{.target = target_from(context.parameters.at("target")),
                       .allowed_functions = context.words("allow_functions"),
                       .allowed_files = context.words("allow_files"),
                       .only_glibc = context.parameters.value("only_glibc", false),
                       .any_cpu = context.parameters.value("any_cpu", false)};
  if (context.inputs.contains("sysroot")) policy.sysroot = {context.take("sysroot"), &context.contents};
  const auto report = audit::audit_tree(chosen_files(context), context.contents, policy, context.threads);
  if (!report.passed()) throw Error(context.word("complaint") + "\n" + report.text(), context.word("remedy"));
  return {};
}

}  // namespace rootsmith::builtins
