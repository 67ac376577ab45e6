#include "recipes/prebuilt.hpp"

#include "recipes/compilers.hpp"
#include "tree/path.hpp"

namespace rootsmith::recipes {
namespace {

Strings unwanted_files(const spec::Gcc& gcc) {
  // The specs file would give every program a run path into the toolchain.
  Strings patterns{"lib/gcc/*/*/*specs", "bin/*.cfg",     "bin/*zstd*",       "etc",           "include",
                   "lib/cmake",          "lib/pkgconfig", "**/install-tools", "**/*-gdb.py",   "**/cc1obj*",
                   "**/libcc1*",         "**/libcp1*",    "**/libitm.*",      "**/libiberty.a"};
  if (!gcc.shared_runtimes) {
    for (const std::string name : {"*san", "atomic", "gfortran", "gomp", "quadmath", "stdc++"}) {
      append(patterns, {"lib/gcc/**/lib" + name + ".so*", "*-linux-*/lib*/lib" + name + ".so*"});
    }
  }
  if (switched_off(gcc, "openmp")) patterns.emplace_back("**/libgomp.*");
  if (switched_off(gcc, "sanitizers")) patterns.emplace_back("**/lib*san*");
  return patterns;
}

tree::Tree adopt(const tree::Tree& conda, const target::Target& target, const Strings& unwanted) {
  const tree::Patterns dropped(unwanted);
  const auto kept = conda.filter([&](const std::string& path, const auto&) { return !dropped.match(path); });
  auto result =
      kept.filter([&](const std::string& path, const auto&) { return kept.follow(path) != nullptr; });
  const std::string theirs(target.architecture->conda_triple);
  if (theirs == target.triple) return result;
  const auto tools = result.subtree("bin");
  for (const auto& [name, entry] : tools.entries()) {
    if (name.starts_with(theirs))
      result.put("bin/" + target.triple + name.substr(theirs.size()), tree::Entry::link(name));
  }
  result.put(theirs + "/sysroot", tree::Entry::link("../" + sysroot_folder(target)));
  return result;
}

}  // namespace

StepPtr prebuilt_gcc(Inputs& inputs) {
  const auto& target = *inputs.spec.target;
  const auto unwanted = unwanted_files(*inputs.spec.gcc);
  return steps::make_step(
      {.name = inputs.step_name("prebuilt gcc"),
       .definition = {{"adopt", 1}, {"triple", target.triple}, {"unwanted", unwanted}},
       .inputs = {{"conda", inputs.package_set("gcc", "/" + toolchain_folder)}},
       .run = [=](steps::Context& context) { return adopt(context.input("conda"), target, unwanted); }});
}

}  // namespace rootsmith::recipes
