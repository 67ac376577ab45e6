// A wrapper such as pip says "error" long before the compiler does, and a traceback follows. So the quote has
// several parts: a line of each kind below with its neighbours, and the last lines.
#include "execute/log_excerpt.hpp"

#include <algorithm>
#include <array>
#include <set>

#include "base/pattern.hpp"

namespace rootsmith::execute {
namespace {

// Look at the last lines first, as an earlier complaint is more likely one that the build survived.
constexpr std::size_t recent_lines = 200;
constexpr std::size_t quoted_width = 400;

// Patterns for lines that name a cause, the most reliable first.
const std::array<Pattern, 4>& kinds_of_cause() {
  static const std::array kinds{
      // A compiler, a linker or a build system names the fault.
      Pattern("fatal error|:[0-9]+: ([Ee]rror|ERROR)|internal compiler error|undefined (reference|symbol)|"
              "multiple definition|duplicate symbol|cannot find -l|unable to find library|error\\[E[0-9]+\\]|"
              "\\.go:[0-9]+:[0-9]+: |CMake Error|configure: error|[^ ]: error: "),
      // The machine ran out of something.
      Pattern("No space left on device|Disk quota exceeded|Cannot allocate memory|[Oo]ut of memory|"
              "memory exhausted|Killed signal|Too many open files|File size limit exceeded"),
      // A program could not start or go on.
      Pattern(
          "command not found|: not found$|No such file or directory|Permission denied|Read-only file system|"
          "error while loading|' not found|Segmentation fault|Illegal instruction|uncaught target signal|"
          "Assertion .* failed|panicked at|^ *[A-Za-z]+Error: |Could not resolve|Network is unreachable|"
          "^dpkg: error|^E: "),
      Pattern("error: |Error: |ERROR: |FAILED|FAIL: "),
  };
  return kinds;
}

// Returns the line as a terminal would show it, without colours.
std::string as_shown(std::string line) {
  while (line.ends_with('\r')) line.pop_back();
  line.erase(0, line.rfind('\r') + 1);
  // Shorten a long line in the middle, as its start names the file and its end often gives the cause.
  if (line.size() > 2 * quoted_width)
    line = line.substr(0, quoted_width) + " ... " + line.substr(line.size() - quoted_width / 2);
  for (auto at = line.find("\33["); at != std::string::npos; at = line.find("\33[", at)) {
    const auto last = line.find_first_not_of("0123456789;", at + 2);
    line.erase(at, last == std::string::npos ? last : last + 1 - at);
  }
  return line;
}

bool is_stop_of_make(const std::string& line) {
  return (line.starts_with("make") || line.starts_with("gmake")) && line.find(": *** ") != std::string::npos;
}

// Other jobs go on after make's first complaint, and what they print is noise. But a script may live with a
// failed make, as in `make clean || true`, and then a later line has the cause.
std::size_t end_of_story(const Strings& lines) {
  const auto is_cause = [](const std::string& line) {
    return std::ranges::any_of(kinds_of_cause(), [&](const Pattern& kind) { return kind.match(line); });
  };
  auto stop = std::ranges::find_if(lines, is_stop_of_make);
  if (stop == lines.end()) return lines.size();
  const auto recent = stop - std::min<std::ptrdiff_t>(stop - lines.begin(), recent_lines);
  const bool is_explained =
      std::any_of(recent, stop, [](const auto& line) { return kinds_of_cause()[0].match(line); });
  const auto later = is_explained ? lines.end() : std::find_if(stop + 1, lines.end(), is_cause);
  if (later != lines.end()) stop = std::find_if(later, lines.end(), is_stop_of_make);
  return std::min(static_cast<std::size_t>(stop - lines.begin()) + 1, lines.size());
}

// The first of the recent lines that fits, or else the last before those. `end` if there is none.
std::size_t place_of_cause(const Strings& lines, std::size_t end, const Pattern& kind, bool only_recent) {
  const auto recent = end - std::min(end, recent_lines);
  for (auto i = recent; i < end; ++i) {
    if (kind.match(lines[i])) return i;
  }
  for (auto i = recent; !only_recent && i-- > 0;) {
    if (kind.match(lines[i])) return i;
  }
  return end;
}

}  // namespace

std::string log_excerpt(std::string_view log) {
  auto lines = split(log, '\n');
  for (auto& line : lines) line = as_shown(std::move(line));
  const auto end = end_of_story(lines);
  std::set<std::size_t> quoted;
  const auto quote = [&](std::size_t at, std::size_t before, std::size_t count) {
    for (auto i = at - std::min(at, before); i < std::min(end, at + count); ++i) quoted.insert(i);
  };
  const auto& kinds = kinds_of_cause();
  for (const auto& kind : kinds) {
    const bool is_first = quoted.empty();
    const auto at = place_of_cause(lines, end, kind, !is_first);
    if (at != end) quote(at, is_first ? 3 : 0, is_first ? 16 : 3);
  }
  quote(end, quoted.empty() ? 25 : 4, 0);
  // A make that failed with no word of why may not be what ended the step.
  if (end != lines.size() && !is_stop_of_make(lines.back()) &&
      place_of_cause(lines, end, kinds[0], true) == end)
    quoted.insert(lines.size() - 1);

  Strings excerpt;
  for (const auto i : quoted) {
    if (!excerpt.empty() && !quoted.contains(i - 1)) excerpt.emplace_back("  | ...");
    excerpt.push_back("  | " + lines[i]);
  }
  return join(excerpt, "\n");
}

}  // namespace rootsmith::execute
