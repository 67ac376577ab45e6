#include "execute/log.hpp"

#include <fcntl.h>
#include <unistd.h>

#include <algorithm>

#include "base/secrets.hpp"

namespace rootsmith::execute {
namespace {

std::string read_from(const Descriptor& log, off_t start) {
  std::string bytes(static_cast<std::size_t>(std::max<off_t>(::lseek(log.get(), 0, SEEK_END) - start, 0)),
                    '\0');
  bytes.resize(
      static_cast<std::size_t>(std::max<ssize_t>(::pread(log.get(), bytes.data(), bytes.size(), start), 0)));
  return bytes;
}

std::string last_line(const Descriptor& log) {
  const auto lines = split(read_from(log, std::max<off_t>(::lseek(log.get(), 0, SEEK_END) - 4096, 0)), '\n');
  if (lines.empty()) return "";
  // A compiler's command line ends with what it compiles.
  const auto line = secrets::hidden(lines.back());
  return line.size() > 70 ? "..." + line.substr(line.size() - 67) : line;
}

std::string log_file_name(const Digest& key) { return key.hex().substr(0, 12) + ".log"; }

}  // namespace

Log::Log(const action::Step& step, const Digest& key, store::Store& store, bool verbose)
    : step_(step),
      store_(store),
      path_(store.root() / "logs" / log_file_name(key)),
      file_(Descriptor::open(path_, O_RDWR | O_CREAT | O_TRUNC | O_APPEND)),
      verbose_(verbose) {
  store.write_note("log of " + step.name, path_.filename());
  note_state("unfinished");
}

Log::~Log() {
  try {
    hide_secrets();
  } catch (const std::exception&) {
    ::unlink(path_.c_str());
  }
}

void Log::hide_secrets() const {
  if (secrets::any_known()) write_file(path_, secrets::hidden(read_from(file_, 0)));
}

void Log::note_state(const char* state) { store_.write_note("state of " + path_.filename().string(), state); }

void Log::print_new_lines(bool ended) {
  if (!verbose_) return;
  auto text = read_from(file_, printed_);
  if (!ended) text.resize(text.rfind('\n') + 1);
  printed_ += std::ssize(text);
  if (text.empty()) return;
  if (text.ends_with('\n')) text.pop_back();
  const auto prefix = step_.name + " | ";
  progress::note(prefix + replace_all(text, "\n", "\n" + prefix));
}

void Log::follow(progress::Task& task) {
  print_new_lines(false);
  task.update(last_line(file_));
}

void Log::finish(bool passed) {
  print_new_lines(true);
  hide_secrets();
  note_state(passed ? "passed" : "failed");
}

std::optional<KeptLog> find_log(const action::Step& step, const std::optional<Digest>& key,
                                const store::Store& store) {
  for (const auto& name :
       {key ? Json(log_file_name(*key)) : Json(), store.read_note("log of " + step.name)}) {
    if (!name.is_string()) continue;
    const auto path = store.root() / "logs" / name.get<std::string>();
    const auto state = store.read_note("state of " + path.filename().string());
    if (fs::exists(path) && state.is_string()) return KeptLog{path, state};
  }
  return std::nullopt;
}

}  // namespace rootsmith::execute
