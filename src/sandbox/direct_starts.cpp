#include "sandbox/direct_starts.hpp"

#include <fcntl.h>
#include <fmt/format.h>
#include <linux/binfmts.h>
#include <unistd.h>

#include <cstring>

#include "sandbox/call_form.hpp"
#include "sandbox/emulation.hpp"

namespace rootsmith::sandbox {
namespace {

// The bytes that the kernel reads to tell how to start a file. Empty if the file is no program.
std::string start_of_program(const Descriptor& file) {
  const auto mode = status_of(file).st_mode;
  if (!S_ISREG(mode) || (mode & 0111) == 0) return "";
  const Descriptor readable(
      ::open(fmt::format("/proc/self/fd/{}", file.get()).c_str(), O_RDONLY | O_CLOEXEC));
  std::string bytes(BINPRM_BUF_SIZE, '\0');
  bytes.resize(std::max<ssize_t>(::read(readable.get(), bytes.data(), bytes.size()), 0));
  return bytes;
}

// Empty if the bytes are not the start of a script.
std::string interpreter_in(const std::string& start) {
  const auto from = start.find_first_not_of(" \t", 2);
  if (!start.starts_with("#!") || from == std::string::npos) return "";
  return start.substr(from, start.find_first_of(" \t\n", from) - from);
}

// binfmt_misc takes each byte as \xNN.
std::string unescaped(const std::string& text) {
  std::string bytes;
  for (std::size_t at = 0; at + 4 <= text.size(); at += 4)
    bytes += static_cast<char>(std::stoi(text.substr(at + 2, 2), nullptr, 16));
  return bytes;
}

bool has_variable(const Call& call, std::uint64_t environment, const std::string& name) {
  for (std::uint64_t entry = 0;; environment += sizeof entry) {
    const auto bytes = call.read(environment, sizeof entry);
    if (bytes.empty()) return false;
    std::memcpy(&entry, bytes.data(), sizeof entry);
    if (entry == 0) return false;
    if (call.read_path(entry).starts_with(name + "=")) return true;
  }
}

}  // namespace

void DirectStarts::watch(const Emulation& emulation, Supervisor& supervisor) {
  const auto [magic, mask] = launcher_pattern(emulation);
  magic_ = unescaped(magic);
  mask_ = unescaped(mask);
  mask_.resize(magic_.size(), '\xff');
  host_has_qemu_ = host_runs(emulation);
  for (const auto& [name, call_form] :
       {std::pair("execve", CallForm{.path = 0, .value = 2}),
        std::pair("execveat", CallForm{.folder = 0, .path = 1, .flags = 4, .value = 3})}) {
    supervisor.handle(name, [this, form = call_form](const Call& call) {
      auto file = form.open(call);
      if (const auto interpreter = interpreter_in(start_of_program(file)); !interpreter.empty())
        file = open_as_caller(call, interpreter);
      note(call, file, call.arguments.at(form.value));
      return std::nullopt;
    });
  }
}

void DirectStarts::note(const Call& call, const Descriptor& file, std::uint64_t environment) {
  const auto start = start_of_program(file);
  if (start.size() < magic_.size()) return;
  for (std::size_t i = 0; i < magic_.size(); ++i) {
    if (((start[i] ^ magic_[i]) & mask_[i]) != 0) return;
  }
  // TRIPLE-run sets these two for the commands that it runs.
  const bool is_on_target = host_has_qemu_ && has_variable(call, environment, "QEMU_LD_PREFIX") &&
                            has_variable(call, environment, "QEMU_CPU");
  const std::lock_guard lock(mutex_);
  has_any_ = true;
  if (!is_on_target && first_off_target_.empty())
    first_off_target_ = fs::read_symlink(fmt::format("/proc/self/fd/{}", file.get()));
}

bool DirectStarts::has_any() const {
  const std::lock_guard lock(mutex_);
  return has_any_;
}

std::string DirectStarts::first_off_target() const {
  const std::lock_guard lock(mutex_);
  return first_off_target_;
}

}  // namespace rootsmith::sandbox
