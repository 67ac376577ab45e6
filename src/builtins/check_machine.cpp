#include <elf.h>
#include <fmt/format.h>

#include "base/error.hpp"
#include "builtins/functions.hpp"
#include "builtins/parameters.hpp"
#include "tree/path.hpp"

namespace rootsmith::builtins {
namespace {

bool is_for_machine(const std::string& elf, const target::Architecture& machine) {
  const auto byte = [&](std::size_t at) { return static_cast<unsigned char>(elf.at(at)); };
  constexpr auto at = offsetof(Elf64_Ehdr, e_machine);
  const int number = machine.big_endian ? byte(at) << 8 | byte(at + 1) : byte(at + 1) << 8 | byte(at);
  return number == machine.elf_machine && byte(EI_CLASS) == (machine.bits == 64 ? ELFCLASS64 : ELFCLASS32);
}

}  // namespace

tree::Tree check_machine(Context& context) {
  const auto& machine = *target_from(context.parameters.at("target")).architecture;
  const auto files = context.take("files");
  const tree::Patterns parts_of_libc({"**/crt1.o", "**/libc.so.6"});
  std::string foreign;
  for (const auto& item : files.entries()) {
    const auto* file = parts_of_libc.match(item.first) ? files.follow(item.first) : nullptr;
    if (file == nullptr || file->content.size < sizeof(Elf32_Ehdr)) continue;
    const auto bytes = context.contents.read_text(file->content.digest);
    if (!bytes.starts_with(ELFMAG)) continue;
    // A sysroot may hold a second libc, as x86-64's often does.
    if (is_for_machine(bytes, machine)) return {};
    foreign = item.first;
  }
  if (foreign.empty()) return {};
  throw UsageError(fmt::format("the sysroot's {} is not for {}", foreign, machine.name),
                   "Give this target a sysroot of its own, or extend a target's name; 'rootsmith list "
                   "--targets' has them.");
}

}  // namespace rootsmith::builtins
