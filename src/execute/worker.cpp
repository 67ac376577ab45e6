#include "execute/worker.hpp"

#include <fmt/format.h>
#include <unistd.h>

#include "action/key.hpp"
#include "base/parallel.hpp"
#include "base/pattern.hpp"
#include "execute/local_executor.hpp"
#include "sandbox/emulation.hpp"
#include "sandbox/fixed_machine.hpp"
#include "sandbox/probe.hpp"
#include "sandbox/supervisor.hpp"
#include "store/remote_server.hpp"
#include "tree/folder.hpp"

namespace rootsmith::execute {
namespace {

constexpr auto job_file = "job.json";

Strings through_own_loader(const fs::path& programs, const std::string& name) {
  return {programs / "ld.so", "--library-path", programs, programs / name};
}

std::map<std::string, std::string> worker_lacks() {
  if (const auto problem = sandbox::find_problem()) return {{"commands", problem->what()}};
  if (!sandbox::Supervisor::is_available()) return {{"commands", "cannot supervise a step with seccomp"}};
  if (const auto low = sandbox::low_limits(); !low.empty())
    return {{"commands", "cannot raise 'ulimit -H " + low[0] + "' to what steps get"}};
  if (!sandbox::has_private_binfmt())
    return {{"emulation", "cannot mount binfmt_misc to start foreign programs"}};
  return {};
}

tree::Tree run_job(store::Store& store) {
  for (const auto& item : fs::recursive_directory_iterator("inputs")) {
    if (!item.is_directory()) tree::read_entry(item, store);
  }
  const auto job = Json::parse(read_file(job_file));
  auto command = std::get<action::Command>(action::work_from_json(
      job.at("work"), [&](const std::string& hex) { return store.read_text(Digest::from_hex(hex)); }));
  // Another worker may have answered the client's question.
  for (const auto& [what, reason] : worker_lacks()) {
    if (what == "commands" || command.emulation)
      throw Error("this worker " + reason, "Choose workers that are alike with --remote-property.");
  }
  std::map<std::string, tree::Tree> inputs;
  for (const auto& input : job.at("inputs").items())
    inputs[input.key()] = store.read_tree(Digest::from_hex(input.value().get<std::string>()));
  const TempDir nothing_more(store.scratch());
  store::TransientContents contents(store, nothing_more.path());
  JobServer jobs(processor_count());
  const JobServer::Slot slot(jobs);
  return LocalExecutor(store).run(
      {std::move(command), std::move(inputs), contents, {}, STDOUT_FILENO, {}, jobs, job.at("vary")});
}

void leave_result(const tree::Tree& result, const store::Store& store) {
  fs::create_directories(store::worker_files);
  for (const auto& [path, entry] : result.entries()) {
    const auto hex = entry.content.digest.hex();
    const auto place = fs::path(store::worker_files) / hex.substr(0, 1) / hex;
    if (entry.kind != tree::Kind::file || fs::exists(place)) continue;
    fs::create_directories(place.parent_path());
    const auto plain = store.blob_path(entry.content.digest);
    fs::rename(fs::exists(plain) ? plain : store.program_path(entry.content.digest), place);
  }
  write_file(fs::absolute(store::worker_tree), result.serialize());
}

}  // namespace

Strings worker_arguments() {
  auto words = through_own_loader("./programs", "rootsmith");
  words.emplace_back("--as-worker");
  return words;
}

tree::Tree worker_programs(tree::Contents& contents) {
  const auto bubblewrap = find_program(bundled_program("bwrap"));
  if (!bubblewrap) throw Error("bubblewrap is not installed", "Run: sudo apt-get install bubblewrap");
  const Pattern library("^\t([^ ]+) => (/.*) \\(0x"), loader("^\t(/.*) \\(0x");
  std::map<std::string, fs::path> files{{"rootsmith", fs::read_symlink("/proc/self/exe")},
                                        {"bwrap", *bubblewrap}};
  for (const auto& [name, program] : std::map(files)) {
    // As ldd does.
    const auto listed =
        run_process({.arguments = {program}, .environment = {{"LD_TRACE_LOADED_OBJECTS", "1"}}});
    for (const auto& line : split(listed.out, '\n')) {
      if (const auto found = library.groups(line); !found.empty()) files[found[1]] = found[2];
      if (const auto found = loader.groups(line); !found.empty()) files["ld.so"] = found[1];
    }
  }
  tree::Tree folder;
  for (const auto& [name, file] : files)
    folder.put("programs/" + name, tree::Entry::file(tree::read_entry(file, contents).content, 0755));
  return folder;
}

void add_job(const Invocation& invocation, tree::Tree& folder) {
  auto& contents = invocation.contents;
  std::size_t number = 0;
  const auto carry = [&](const tree::Blob& blob) {
    const auto hex = blob.digest.hex();
    folder.put(fmt::format("inputs/{}/{}/{}", number, hex[0], hex), tree::Entry::file(blob));
    return hex;
  };
  folder.put("inputs", tree::Entry::directory());
  for (const auto& [path, text] : invocation.command.files) carry(contents.add_text(text));
  Json inputs = Json::object();
  for (const auto& [name, input] : invocation.inputs) {
    ++number;
    inputs[name] = carry(contents.add_text(input.serialize()));
    for (const auto& [path, entry] : input.entries()) {
      if (entry.kind == tree::Kind::file) carry(entry.content);
    }
  }
  const Json job{
      {"work", action::work_to_json(invocation.command)}, {"inputs", inputs}, {"vary", invocation.vary}};
  folder.put(job_file, tree::Entry::file(contents.add_text(job.dump())));
}

int serve_as_worker() {
  sandbox::bubblewrap() = through_own_loader(fs::absolute("programs"), "bwrap");
  const TempDir work(fs::current_path());
  store::Store store(work.path());
  try {
    tree::Tree result;
    if (fs::exists(job_file)) {
      result = run_job(store);
    } else {
      for (const auto& [what, reason] : worker_lacks())
        result.put(what, tree::Entry::file(store.add_text(reason)));
    }
    leave_result(result, store);
    return 0;
  } catch (const CommandFailed& failure) {
    return failure.status;
  }
}

}  // namespace rootsmith::execute
