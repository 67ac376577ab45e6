#include "base/progress.hpp"

#include <fmt/format.h>
#include <sys/ioctl.h>
#include <unistd.h>

#include <algorithm>
#include <mutex>
#include <vector>

#include "base/text.hpp"

#include "base/secrets.hpp"

namespace rootsmith::progress {

using Clock = std::chrono::steady_clock;

class Display {
 public:
  static Display& instance() {
    static Display display;
    return display;
  }

  void print(const std::string& label, const char* colour, const std::string& line) {
    const std::lock_guard lock(mutex_);
    const bool coloured = live_ && !label.empty() && !environment("NO_COLOR");
    redraw((coloured ? fmt::format("\033[{}m{}\033[0m", colour, label) : label) + secrets::hidden(line) +
           "\n");
  }

  void add(Task& task) {
    const std::lock_guard lock(mutex_);
    tasks_.push_back(&task);
    redraw("");
  }

  void remove(Task& task) {
    const std::lock_guard lock(mutex_);
    std::erase(tasks_, &task);
    redraw("");
  }

  void update(Task& task, const std::string& status) {
    const std::lock_guard lock(mutex_);
    task.status_ = secrets::hidden(status);
    const Clock::duration interval = live_ ? std::chrono::milliseconds(150) : std::chrono::minutes(1);
    if (Clock::now() - task.reported_ < interval) return;
    task.reported_ = Clock::now();
    redraw(live_ ? "" : line_for(task, 120));
  }

 private:
  static std::string line_for(const Task& task, std::size_t width) {
    auto line = fmt::format("  {} ({}) {}", task.name_, task.elapsed(), task.status_).substr(0, width);
    std::replace_if(
        line.begin(), line.end(), [](unsigned char c) { return c < ' ' || c > '~'; }, ' ');
    return line + "\n";
  }

  void redraw(const std::string& permanent) {
    std::string text = drawn_ > 0 ? fmt::format("\033[{}A\033[J", drawn_) : "";
    text += permanent;
    if (live_) {
      winsize size{};
      ::ioctl(STDERR_FILENO, TIOCGWINSZ, &size);
      drawn_ = std::min<std::size_t>(tasks_.size(), 10);
      for (std::size_t i = 0; i < drawn_; ++i)
        text += line_for(*tasks_[i], size.ws_col > 1 ? size.ws_col - 1 : 79);
    }
    std::fwrite(text.data(), 1, text.size(), stderr);
  }

  const bool live_ = ::isatty(STDERR_FILENO) != 0 && environment("TERM") != "dumb";
  std::mutex mutex_;
  std::vector<Task*> tasks_;
  std::size_t drawn_ = 0;
};

void note(const std::string& line) { Display::instance().print("", "", line); }
void warn(const std::string& line) { Display::instance().print("warning: ", "33", line); }
void report_error(const std::string& message) { Display::instance().print("error: ", "31", message); }

std::string human_duration(Clock::duration duration) {
  const auto seconds = std::chrono::duration_cast<std::chrono::seconds>(duration).count();
  return seconds < 60 ? fmt::format("{}s", seconds) : fmt::format("{}m{:02}s", seconds / 60, seconds % 60);
}

Task::Task(std::string name) : name_(std::move(name)), started_(Clock::now()), reported_(started_) {
  Display::instance().add(*this);
}

Task::~Task() { Display::instance().remove(*this); }
void Task::update(const std::string& status) { Display::instance().update(*this, status); }

}  // namespace rootsmith::progress
