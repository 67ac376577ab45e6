#pragma once

#include <set>

#include "action/action.hpp"
#include "sandbox/direct_starts.hpp"
#include "sandbox/owners.hpp"
#include "sandbox/sandbox.hpp"
#include "store/store.hpp"

namespace rootsmith::execute {

// A command's inputs laid out in a folder, as a sandbox. Every sandbox is made here, so the revisions of
// action::Command::sandbox differ only here and in the executor.
class Stage {
 public:
  Stage(action::Command command, const std::map<std::string, tree::Tree>& inputs,
        const tree::Contents& contents, store::Store& store);

  sandbox::Sandbox& sandbox() { return sandbox_; }
  sandbox::Supervisor& supervisor() { return supervisor_; }
  sandbox::DirectStarts& direct_starts() { return direct_starts_; }
  // All that the sandbox mounts is in here. It goes with the stage.
  const fs::path& folder() const { return work_.path(); }
  // Whether it has the fixes of revision 2.
  bool is_exact() const { return command_.sandbox >= 2; }

  // Call it once.
  Process start();
  // Once the command has ended.
  tree::Tree result();

 private:
  void add_mount(const std::string& at, const tree::Tree& files, bool writable,
                 const tree::Contents& contents);
  std::string add_mount_point(const std::string& path, std::uint32_t mode = 0755);
  void lay_out_writable_root();
  tree::Tree changed_root();

  action::Command command_;
  store::Store& store_;
  TempDir work_;
  tree::Tree root_;
  // The folders of root_ that only the sandbox needs.
  std::set<std::string> scaffolding_;
  fs::path result_folder_;
  fs::path side_folder_;
  sandbox::Sandbox sandbox_;
  sandbox::Owners owners_;
  sandbox::DirectStarts direct_starts_;
  sandbox::Supervisor supervisor_;
};

}  // namespace rootsmith::execute
