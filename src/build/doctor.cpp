#include "build/doctor.hpp"

#include <elf.h>

#include "sandbox/emulation.hpp"
#include "sandbox/probe.hpp"
#include "store/store.hpp"

namespace rootsmith::build {
namespace {

// A GCC's build folder and the store after it, with room to spare.
constexpr std::uintmax_t space_for_a_build = 10'000'000'000;

Checkup checkup(const std::string& name, bool required, const std::function<std::string()>& check) {
  try {
    return {name, required, true, check()};
  } catch (const Error& error) {
    return {name, required, false, error.what(), error.remedy()};
  } catch (const fs::filesystem_error& error) {
    return {name, required, false, error.what(), "Pass --cache with a folder that you can write."};
  }
}

std::string need_program(const std::string& name, const std::string& use, const std::string& remedy) {
  if (const auto path = find_program(name)) return path->string();
  throw Error(name + " is missing; " + use, remedy);
}

}  // namespace

std::vector<Checkup> check_machine(const fs::path& store_folder) {
  const auto sandbox = [] {
    sandbox::require_working();
    const auto program = find_program(sandbox::bubblewrap()[0]).value();
    return std::string(trim(run_process({.arguments = {program, "--version"}}).out)) + ", " +
           program.string();
  };
  const auto store = [&] {
    const store::Store opened(store_folder);
    opened.require_executable();
    return opened.root().string();
  };
  const auto space = [&] {
    const auto free = fs::space(store::Store(store_folder).root()).available;
    if (free >= space_for_a_build) return human_size(free) + " free";
    throw Error("only " + human_size(free) + " free; a compiler from source may need more",
                "Run 'rootsmith cache gc', or pass --cache with a folder on a larger disk.");
  };
  const auto foreign = [] {
    sandbox::prepare_emulation({.name = "aarch64", .elf_machine = EM_AARCH64});
    return sandbox::has_private_binfmt() ? "binfmt_misc in a user namespace"
                                         : "the host's binfmt_misc handlers";
  };
  const auto data = [] {
    if (fs::exists(shipped_data() / "recipes")) return shipped_data().string();
    throw Error("no specs and recipes in " + shipped_data().string(),
                "Install with 'cmake --install', or set ROOTSMITH_DATA.");
  };
  return {checkup("sandbox", true, sandbox),
          checkup("shipped data", true, data),
          checkup("store", true, store),
          checkup("disk", false, space),
          checkup("foreign images", false, foreign),
          checkup("gpgv", false, [] {
            return need_program(bundled_program("gpgv"), "locking needs it",
                                "Run: sudo apt-get install gpgv");
          })};
}

}  // namespace rootsmith::build
