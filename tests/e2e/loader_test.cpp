#include <fmt/format.h>

#include <catch2/catch.hpp>
#include <random>

#include "workspace.hpp"

namespace rootsmith::test {
namespace {

// Makes many small sets of a program and three libraries. Each library may need those after it.
class SetMaker {
 public:
  explicit SetMaker(const Workspace& workspace) : workspace_(workspace) {}

  void make(int count) {
    for (const auto& name : names_) link_library(name, "whole/lib" + name + ".so", true);
    for (int i = 0; i < variants; ++i) {
      link_program(fmt::format("pool/app{}", i));
      for (const auto& name : names_) link_library(name, fmt::format("pool/{}{}", name, i), false);
    }
    workspace_.write("link.sh", script_);
    workspace_.sh(
        "mkdir whole pool; : | aarch64-linux-gnu-as -o arm.o; aarch64-linux-gnu-ld -shared arm.o -o pool/arm;"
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
    if (chance(50)) folders.emplace_back("$ORIGIN/../lib");
    return fmt::format("--{}-new-dtags -rpath '{}'", one_of({"enable", "disable"}), join(folders, ":"));
  }

  // Adds uses to the source, and returns the linker's arguments for them.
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
    source += "call " + (chance(8) ? one_of({"getrandom", "secure_getenv", "gettid"}) : "puts") + "@PLT\n";
    return arguments + " /lib/x86_64-linux-gnu/libc.so.6";
  }

  void link(const std::string& source, const std::string& arguments) {
    script_ += fmt::format("as -o o.o <<'END'\n{}END\nld -z noseparate-code -z noexecstack -Lwhole o.o {}\n",
                           source, arguments);
  }

  void link_program(const std::string& file) {
    std::string source =
        ".globl _start, from_program\nfrom_program:\n_start: xor %edi, %edi; mov $60, %eax; syscall\n";
    const auto needs = add_needs("", true, source);
    link(source, fmt::format("{} {} {} -I /lib64/ld-linux-x86-64.so.2 -o {}", needs, one_of({"-pie", ""}),
                             one_of({"-E", "-E", ""}), file));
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
  const Strings names_{"a", "b", "d"};
  std::mt19937 random_{static_cast<unsigned>(std::stoul(environment("ROOTSMITH_TEST_SEED").value_or("1")))};
  std::string script_;
};

// By set: the audit's report on its program.
std::map<int, Json> programs_in(const Workspace& workspace, const std::string& system) {
  std::map<int, Json> programs;
  const auto report = Json::parse(workspace.call({"audit", "--json", "--system", system, "sets"}).out);
  for (const auto& file : report["files"]) {
    const auto path = split(file["path"].get<std::string>(), '/');
    if (path.back().starts_with("app")) programs[std::stoi(path[1])] = file;
  }
  return programs;
}

TEST_CASE_METHOD(Workspace,
                 "the audit's verdict is the loader's, on hundreds of sets of programs and libraries") {
  constexpr int count = 600;
  SetMaker(*this).make(count);
  for (const auto& [glibc, system] :
       std::map<std::string, std::string>{{"2.17", "rhel7"}, {"2.36", "debian12"}}) {
    CAPTURE(glibc);
    must({"build", "x86_64-linux-gnu." + glibc, "--only", "sysroot"});
    const auto statuses =
        split(sh(R"x(rm -rf root; mkdir -p root/{proc,sets}; tar xf out/*$1-sysroot.tar.zst -C root
      cp /bin/busybox root; ulimit -c 0
      bwrap --ro-bind root / --ro-bind sets /sets --unshare-pid --proc /proc --setenv LD_BIND_NOW 1 /busybox sh -c \
        'for i in $(/busybox seq 0 $1); do said=$(/sets/$i/bin/app 2>&1) && echo 0 || echo $? $said; done' sh $(($2 - 1)) 2>/dev/null)x",
                 {glibc, std::to_string(count)}),
              '\n');
    const auto started = std::ranges::count(statuses, "0");
    CHECK(started > count / 4);
    CHECK(started < count * 3 / 4);
    const auto by_files = programs_in(*this, "./root");
    const auto by_description = programs_in(*this, system);
    for (int set = 0; set < count; ++set) {
      CAPTURE(set, statuses.at(set), by_files.at(set)["findings"]);
      CHECK(by_files.at(set)["findings"].empty() == (statuses.at(set) == "0"));
      // A description lists no symbols, so it may pass more. It passes less only where CentOS 7 has no
      // assertion.
      if (statuses[set] == "0" && system != "rhel7") CHECK(by_description.at(set)["findings"].empty());
      if (statuses[set].find("cannot open") != std::string::npos)
        CHECK_FALSE(by_description.at(set)["findings"].empty());
    }
  }
}

}  // namespace
}  // namespace rootsmith::test
