#include "build/install_folder.hpp"

#include <linux/filter.h>
#include <linux/seccomp.h>
#include <sys/prctl.h>
#include <sys/ptrace.h>
#include <sys/syscall.h>
#include <sys/wait.h>
#include <unistd.h>

#include <catch2/catch.hpp>
#include <csignal>
#include <future>

#include "build/folder_switch.hpp"
#include "support/failures.hpp"
#include "support/programs.hpp"
#include "tree/folder.hpp"
#include "tree/memory_contents.hpp"

namespace rootsmith::build {
namespace {

// Makes renameat2 refuse flags, as on NFS. A call without flags is allowed, because plain rename may use the
// same system call.
void refuse_exchanges() {
  std::array<sock_filter, 6> code{{{BPF_LD | BPF_W | BPF_ABS, 0, 0, offsetof(seccomp_data, nr)},
                                   {BPF_JMP | BPF_JEQ | BPF_K, 0, 3, __NR_renameat2},
                                   {BPF_LD | BPF_W | BPF_ABS, 0, 0, offsetof(seccomp_data, args[4])},
                                   {BPF_JMP | BPF_JEQ | BPF_K, 1, 0, 0},
                                   {BPF_RET | BPF_K, 0, 0, SECCOMP_RET_ERRNO | EINVAL},
                                   {BPF_RET | BPF_K, 0, 0, SECCOMP_RET_ALLOW}}};
  const sock_fprog program{code.size(), code.data()};
  ::prctl(PR_SET_NO_NEW_PRIVS, 1, 0, 0, 0);
  if (::prctl(PR_SET_SECCOMP, SECCOMP_MODE_FILTER, &program) != 0) ::_exit(2);
}

// Does the work in a child, which is killed after that many system calls. False if it ended first.
bool is_killed_after(int calls, const std::function<void()>& work) {
  const pid_t child = ::fork();
  if (child == 0) {
    if (::ptrace(PTRACE_TRACEME, 0, nullptr, nullptr) != 0) ::_exit(2);
    ::raise(SIGSTOP);
    ::_exit(test::failure_of(work) == "nothing failed" ? 0 : 1);
  }
  int status = 0;
  for (int stops = 0; ::waitpid(child, &status, 0) == child && WIFSTOPPED(status); ++stops) {
    if (stops == 2 * calls) ::kill(child, SIGKILL);
    ::ptrace(PTRACE_SYSCALL, child, nullptr, nullptr);
  }
  REQUIRE((WIFSIGNALED(status) ? WTERMSIG(status) == SIGKILL : WEXITSTATUS(status) == 0));
  return WIFSIGNALED(status);
}

// From the older toolchain to the newer, `lib` turns from a folder into a link, one entry goes and another
// comes.
struct TwoToolchains {
  TwoToolchains() {
    for (const auto* path : {"activate", "bin/cc", "lib/libc", "gone/file"})
      older.put(path, tree::Entry::file(contents.add_text("old ")));
    for (const auto* path : {"activate", "bin/cc", "lib64/libc"})
      newer.put(path, tree::Entry::file(contents.add_text("new ")));
    newer.put("lib", tree::Entry::link("lib64"));
    for (auto* files : {&older, &newer}) {
      files->put("bin/ld", files->entries().at("bin/cc"));
      files->put("bin/c++", tree::Entry::link("cc"));
    }
  }

  void install(const tree::Tree& files) const { InstallFolder(folder).fill(files, contents); }

  // Returns the files as a user would find them in the folder, and as a compiler would relative to its own
  // path.
  std::string seen() const {
    std::string text;
    for (const auto* path : {"bin/cc", "bin/c++", "bin/ld", "activate", "lib/libc", "bin/../lib/libc",
                             "gone/file", "lib64/libc"})
      text += fs::exists(folder / path) ? read_file(folder / path) : "- ";
    return text;
  }

  bool holds_just(const tree::Tree& files) {
    auto present = tree::read_folder(folder, contents);
    present.erase(".rootsmith-installed");
    return present == files && entries_of(folder.parent_path()).size() == 1;
  }

  TempDir top;
  fs::path folder = fs::canonical(top.path()) / "tc";
  tree::MemoryContents contents;
  tree::Tree older, newer;
};

TEST_CASE_METHOD(TwoToolchains,
                 "killed at any system call, install leaves one whole toolchain, and recovers") {
  const bool is_first = GENERATE(false, true);
  const bool can_exchange = GENERATE(true, false);
  const auto work = [&] {
    if (!can_exchange) refuse_exchanges();
    install(newer);
  };
  std::set<std::string> states;
  for (int calls = 1, killed = 1; killed != 0; ++calls) {
    INFO(calls);
    remove_tree(folder);
    if (!is_first) install(older);
    killed = is_killed_after(calls, work) ? 1 : 0;
    states.insert(seen());
    // A seccomp filter binds only the thread that installs it, so this gets a thread of its own.
    std::async(std::launch::async, [&] {
      if (!can_exchange) refuse_exchanges();
      const InstallFolder settled(folder);
    }).get();
    if (!seen().starts_with("-")) REQUIRE((holds_just(older) || holds_just(newer)));
    install(newer);
    REQUIRE(holds_just(newer));
  }
  const std::set<std::string> whole{is_first ? "- - - - - - - - " : "old old old old old old old - ",
                                    "new new new new new new - new "};
  // Without atomic exchange, there may also be a moment when none of the programs is there.
  if (!can_exchange)
    std::erase_if(states,
                  [&](const auto& state) { return state.starts_with("- - - ") && !whole.contains(state); });
  CHECK(states == whole);
}

TEST_CASE_METHOD(TwoToolchains, "an install that fails leaves the old toolchain, or no folder") {
  auto unreadable = newer;
  unreadable.put("zz", tree::Entry::file({sha256("absent"), 6}));
  CHECK_THROWS(install(unreadable));
  CHECK_FALSE(fs::exists(folder));
  install(older);
  CHECK_THROWS(install(unreadable));
  CHECK(holds_just(older));
}

TEST_CASE_METHOD(TwoToolchains, "install takes a folder however it is spelled") {
  const std::string spelling = GENERATE("tc/", "tc/.", "absent/../tc", "link", "link/", "here/tc");
  const TempDir links;
  fs::create_symlink(folder, links / "link");
  fs::create_symlink(top.path(), links / "here");
  const auto typed = spelling.find("tc") == 0 || spelling[0] == 'a' ? top / spelling : links / spelling;
  for (const auto* files : {&older, &newer}) {
    InstallFolder(typed).fill(*files, contents);
    CHECK(holds_just(*files));
  }
}

TEST_CASE("install refuses a folder that no search path can hold, before it has anything to put there") {
  const TempDir top;
  const auto refusal = [&](const std::string& name) {
    return test::failure_of([&] { const InstallFolder folder(top / name); });
  };
  CHECK_THAT(refusal("c;d"), Catch::Contains("has ';' in it, so it cannot be on LD_LIBRARY_PATH"));
  CHECK_THAT(refusal("c:d/tc"), Catch::Contains("has ':' in it, so it cannot be on PATH"));
  CHECK_THAT(refusal("c\nd"), Catch::Contains("a line break"));
  CHECK_THAT(refusal("${LIB}s"), Catch::Contains("'${LIB}'"));
  fs::create_symlink(top / "c;d", top / "link");
  CHECK_THAT(refusal("link"), Catch::Contains("has ';' in it"));
  CHECK(refusal("a b|$LIBS") == "nothing failed");
}

TEST_CASE_METHOD(TwoToolchains, "install keeps what is not its own, or refuses") {
  write_file(folder / "rhel8-x86_64.lock", "kept");
  fs::create_directory(folder / "lost+found");
  install(older);
  write_file(folder / "notes", "kept");
  write_file(folder / "lib64/mine", "kept");
  CHECK_THAT(test::failure_of([&] { install(newer); }), Catch::Contains("tc/lib64 was added or changed"));
  remove_tree(folder / "lib64");
  install(newer);
  CHECK(read_file(folder / "notes") + read_file(folder / "rhel8-x86_64.lock") == "keptkept");
  CHECK_THAT(test::failure_of([&] { InstallFolder(folder / "notes/tc"); }),
             Catch::Contains("notes is not a folder"));
  CHECK_THAT(test::failure_of([&] { InstallFolder(folder / "bin"); }), Catch::Contains("bin holds c++"));
}

}  // namespace
}  // namespace rootsmith::build
