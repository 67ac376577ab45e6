#include <algorithm>

#include "builtins/functions.hpp"
#include "builtins/relocation.hpp"

namespace rootsmith::builtins {
namespace {

tree::Tree placed_sysroot(tree::Tree system, const Context& context) {
  relocate_pkg_config(system, context.contents);
  // Where the sysroot lacks a file, QEMU shows the host's. The host's cache would lead to the host's
  // libraries.
  system.put("etc/ld.so.cache", tree::Entry::file(context.contents.add_text("")));
  tree::Tree half;
  half.overlay(system, context.word("triple") + "/sysroot");
  return half;
}

// Every real system has libgcc_s. Ours stands in only for a sysroot that lacks it.
bool needs_our_libgcc(const tree::Tree& half, const Context& context) {
  const auto is_libgcc = [](const auto& item) { return item.first.ends_with("/libgcc_s.so.1"); };
  return context.parameters.at("shared_runtimes") || std::ranges::none_of(half.entries(), is_libgcc);
}

// ccache identifies a compiler by its size and time, and all our files have the same time. So each driver is
// padded with up to 1 MiB of zeros, and the amount comes from the digest of the sysroot and the compilers.
void add_padded_drivers(tree::Tree& half, const tree::Tree& compilers, const Context& context) {
  const auto digest = sha256(half.serialize() + compilers.serialize()).hex();
  const std::string padding(std::stoul(digest.substr(0, 5), nullptr, 16), '\0');
  const tree::Patterns is_driver(context.words("drivers"));
  for (const auto& [path, entry] : compilers.entries()) {
    const auto* program = is_driver.match(path) ? compilers.follow(path) : nullptr;
    if (program == nullptr || program->kind != tree::Kind::file) continue;
    const auto bytes = context.contents.read_text(program->content.digest);
    if (bytes.starts_with("\177ELF"))
      half.put(*compilers.resolve(path),
               tree::Entry::file(context.contents.add_text(bytes + padding), program->mode));
  }
}

}  // namespace

tree::Tree embed_sysroot_unnamed(Context& context) {
  auto system = context.take("sysroot");
  relocate_cmake_files(system, context.contents);
  // As with ld.so.cache: the host's archive would come before the sysroot's own locales.
  const auto* archive = "usr/lib/locale/locale-archive";
  if (system.follow("usr/lib/locale") != nullptr && system.follow(archive) == nullptr)
    system.put(archive, tree::Entry::file(context.contents.add_text("")));
  auto half = placed_sysroot(std::move(system), context);
  const auto compilers = context.take("compilers");
  const auto folder = context.word("triple") + "/runtime";
  auto runtimes = compilers.subtree(folder);
  if (!needs_our_libgcc(half, context)) runtimes.erase("libgcc_s.so.1");
  half.overlay(runtimes, folder);
  add_padded_drivers(half, compilers, context);
  return half;
}

tree::Tree embed_sysroot(Context& context) {
  const auto compilers = context.inputs.at("compilers").serialize();
  auto half = embed_sysroot_unnamed(context);
  const auto identity = sha256(half.serialize() + compilers).hex().substr(0, 16);
  half.put(context.word("triple") + "/identity", tree::Entry::file(context.contents.add_text(identity)));
  return half;
}

tree::Tree embed_sysroot_alone(Context& context) {
  auto half = placed_sysroot(context.take("sysroot"), context);
  const auto folder = context.word("triple") + "/runtime";
  if (needs_our_libgcc(half, context)) half.overlay(context.take("compilers").subtree(folder), folder);
  return half;
}

}  // namespace rootsmith::builtins
