#include <fmt/format.h>

#include <catch2/catch.hpp>
#include <random>

#include "real_loaders.hpp"

namespace rootsmith::test {
namespace {

// Makes many small sets of a program and three libraries. Each library may need those after it.
class SetMaker {
 public:
  // The files are linked with `libc`. Some also call a function in `later`, which not every system has.
  SetMaker(const Workspace& workspace, const RealLoader& libc, Strings later)
      : workspace_(workspace), libc_(libc), later_(std::move(later)) {}

  void make(int count) {
    for (const auto& name : names_) link_library(name, "whole/lib" + name + ".so", true);
    for (int i = 0; i < variants; ++i) {
      link_program(fmt::format("pool/app{}", i));
      for (const auto& name : names_) link_library(name, fmt::format("pool/{}{}", name, i), false);
    }
    workspace_.write("link.sh", script_);
    workspace_.sh(
        "mkdir whole pool; echo '.data; .quad .' | aarch64-linux-gnu-as -o arm.o; aarch64-linux-gnu-ld "
        "-shared arm.o -o pool/arm;"
        "seq 1000 >pool/text; bash -e link.sh");
    for (int i = 0; i < count; ++i) lay_out(workspace_.folder / fmt::format("sets/{}", i));
  }

 private:
  static constexpr int variants = 40;

  bool chance(unsigned percent) { return random_() % 100 < percent; }
  std::string one_of(const Strings& choices) { return choices[random_() % choices.size()]; }

  std::string run_path(bool for_program) {
    if (chance(for_program ? 3 : 30)) return "";
    Strings folders;
    for (auto count = 1 + random_() % 3; count > 0; --count) {
      folders.push_back(
          one_of({"$ORIGIN", "$ORIGIN/../lib", "${ORIGIN}/../lib", "$ORIGIN/../lib/", "$ORIGIN/../other",
                  "$ORIGIN/sub", "$ORIGIN/../none/../lib", "$ORIGIN/..", "/usr/lib64"}));
    }
    if (chance(6)) folders.push_back(one_of({"$ORIGIN/../$LIB", "$ORIGIN/../${LIB}/sub", "$ORIGIN/$NONE"}));
    if (chance(50)) folders.emplace_back("$ORIGIN/../lib");
    return fmt::format("--{}-new-dtags -rpath '{}'", one_of({"enable", "disable"}), join(folders, ":"));
  }

  // Adds references to other libraries' symbols to `source`, and returns the linker arguments that they need.
  std::string add_needs(const std::string& after, bool for_program, std::string& source) {
    std::string arguments = run_path(for_program);
    for (const auto& name : names_) {
      if (name <= after || !chance(55)) continue;
      arguments += " -l" + name;
      for (const std::string kind : {"old", "new", "plain"}) {
        if (chance(50))
          source += fmt::format("{}call {}_{}@PLT\n",
                                chance(15) ? fmt::format(".weak {}_{}\n", kind, name) : "", kind, name);
      }
      if (for_program && chance(20)) source += fmt::format("mov data_{}(%rip), %eax\n", name);
    }
    if (!for_program && chance(5)) source += "call from_program@PLT\n";
    if (!for_program && chance(30)) return arguments;
    source += "call " + (chance(8) ? one_of(later_) : "puts") + "@PLT\n";
    return arguments + " " + libc_.libraries;
  }

  void link(const std::string& source, const std::string& arguments) {
    script_ += fmt::format("as -o o.o <<'END'\n{}END\nld -z noseparate-code -z noexecstack -Lwhole o.o {}\n",
                           source, arguments);
  }

  void link_program(const std::string& file) {
    std::string source =
        ".globl _start, from_program\nfrom_program:\n_start: xor %edi, %edi; mov $60, %eax; syscall\n";
    const auto needs = add_needs("", true, source);
    link(source, fmt::format("{} {} {} -I {} -o {}", needs, one_of({"-pie", ""}), one_of({"-E", "-E", ""}),
                             libc_.path, file));
  }

  void link_library(const std::string& name, const std::string& file, bool is_whole) {
    const auto lacks =
        is_whole || chance(80) ? "" : one_of({"new", "plain", "data", "version", "versions", "versions"});
    std::string source;
    for (const std::string kind : {"old", "new", "plain"}) {
      if (kind != lacks)
        source += fmt::format(".globl {0}_{1}\n.type {0}_{1}, @function\n{0}_{1}: ret\n", kind, name);
    }
    auto arguments = is_whole ? "" : add_needs(name, false, source);
    if (lacks != "data")
      source += fmt::format(
          ".data\n.globl data_{0}\n.type data_{0}, @object\n.size data_{0}, 4\ndata_{0}: .long 0\n", name);
    script_ +=
        fmt::format("echo 'V_1 {{ old_*; }}; {} {{ new_*; }};' >map\n", lacks == "version" ? "V_1.5" : "V_2");
    if (lacks != "versions") arguments += " --version-script map";
    if (is_whole || chance(80))
      arguments += " -soname lib" + (is_whole || chance(95) ? name : one_of(names_)) + ".so";
    link(source, arguments + " -shared -o " + file);
  }

  void lay_out(const fs::path& set) {
    const auto place = [&](const std::string& from, const std::string& folder, const std::string& name) {
      const bool by_link = chance(12);
      const auto file =
          by_link ? set / one_of({"real", "lib/sub", "other"}) / (name + ".1") : set / folder / name;
      for (const auto& each : {file.parent_path(), set / folder}) fs::create_directories(each);
      if (fs::exists(set / folder / name) || fs::exists(file)) return;
      fs::copy_file(workspace_.folder / "pool" / from, file);
      if (by_link) fs::create_symlink(file.lexically_relative(set / folder), set / folder / name);
    };
    const auto variant = [&](const std::string& name) { return name + std::to_string(random_() % variants); };
    place(variant("app"), "bin", "app");
    for (const auto& name : names_) {
      for (const std::string folder : {"lib", "other", "bin", "lib/sub"}) {
        if (chance(folder == "lib" ? 93 : 30))
          place(chance(5) ? one_of({"arm", "text"}) : variant(name), folder, "lib" + name + ".so");
      }
    }
  }

  const Workspace& workspace_;
  const RealLoader& libc_;
  const Strings later_;
  const Strings names_{"a", "b", "d"};
  std::mt19937 random_{static_cast<unsigned>(std::stoul(environment("ROOTSMITH_TEST_SEED").value_or("1")))};
  std::string script_;
};

constexpr int set_count = 600;

// Checks that the audit agrees with the loader, and returns what the loader said for each set.
std::map<std::string, std::string> check_agreement(const RealLoader& loader) {
  CAPTURE(loader.root);
  const auto said = loader.start_each();
  const auto started = std::ranges::count(said, "0", &std::pair<const std::string, std::string>::second);
  CHECK(started > set_count / 5);
  CHECK(started < set_count * 4 / 5);
  const auto findings = loader.audit_each(loader.root);
  for (const auto& [set, outcome] : said) {
    CAPTURE(set, outcome, findings.at(set));
    CHECK(findings.at(set).empty() == (outcome == "0"));
  }
  return said;
}

TEST_CASE_METHOD(Workspace,
                 "the audit's verdict is the loader's, on hundreds of sets of programs and libraries") {
  const auto loaders = glibc_loaders(*this);
  SetMaker(*this, loaders.back(), {"getrandom", "secure_getenv", "gettid"}).make(set_count);
  for (const auto& [loader, system] : {std::pair(loaders[0], "rhel7"), {loaders[1], "debian12"}}) {
    const auto by_description = loader.audit_each(system);
    for (const auto& [set, outcome] : check_agreement(loader)) {
      CAPTURE(system, set, outcome, by_description.at(set));
      // A system's description lists no symbols, so the audit may pass sets that the loader refuses. The
      // reverse happens only on CentOS 7, whose loader omits glibc's assertion about version tables.
      if (outcome == "0" && system != std::string("rhel7")) CHECK(by_description.at(set).empty());
      if (outcome.find("cannot open") != std::string::npos) CHECK_FALSE(by_description.at(set).empty());
    }
  }
}

TEST_CASE_METHOD(Workspace, "the audit's verdict is that of each musl's loader, on hundreds of sets",
                 "[.full]") {
  const auto loaders = musl_loaders(*this);
  // The sets link against a stand-in libc with all of these functions, since no real release has them all.
  const Strings later{"qsort_r", "statx", "open64", "__isoc23_strtol"};
  auto any = loaders.back();
  any.libraries = "stand-in.so";
  sh("printf 'void %s(void) {}\\n' puts \"$@\" | gcc -xc - -w -shared -nostdlib -Wl,-soname,libc.so -o "
     "stand-in.so",
     later);
  SetMaker(*this, any, later).make(set_count);
  for (const auto& loader : loaders) {
    write("described.yaml", must({"audit", "--describe", loader.root}).out);
    const auto by_description = loader.audit_each("described.yaml");
    for (const auto& [set, outcome] : check_agreement(loader)) {
      CAPTURE(loader.root, set, outcome, by_description.at(set));
      CHECK(by_description.at(set).empty() == (outcome == "0"));
    }
  }
}

}  // namespace
}  // namespace rootsmith::test
