#include "derive/headers.hpp"

#include "derive/declarations.hpp"
#include "tree/path.hpp"

namespace rootsmith::derive {
namespace {

constexpr auto features = "usr/include/features.h";

struct NewerHeader {
  const char* name;
  const char* since;
  // The text that replaces the header. Null for a header that programs include themselves, which is removed.
  const char* stand_in = nullptr;
};

constexpr NewerHeader newer_headers[] = {
    {"sys/epoll.h", "2.3.2"},
    {"sys/inotify.h", "2.4"},
    {"sys/eventfd.h", "2.7"},
    {"sys/signalfd.h", "2.7"},
    {"sys/timerfd.h", "2.8"},
    {"sys/fanotify.h", "2.13"},
    {"sys/auxv.h", "2.16"},
    {"uchar.h", "2.16"},
    {"sys/random.h", "2.25"},
    {"threads.h", "2.28"},
    {"sys/rseq.h", "2.35"},
    {"sys/pidfd.h", "2.36"},
    {"stdbit.h", "2.39"},
    // Each of these only redirects: to __longjmp_chk, to __fdelt_chk, and to the _finite functions.
    {"bits/setjmp2.h", "2.11", ""},
    {"bits/select2.h", "2.15", ""},
    {"bits/math-finite.h", "2.15", ""},
};

// The line of features.h that defines the minor version; empty without one.
std::string version_line(const std::string& header) {
  for (const auto& line : split(header, '\n')) {
    const auto words = split(replace_all(line, "\t", " "), ' ');
    if (words.size() > 2 && words[0] == "#define" && words[1] == "__GLIBC_MINOR__") return line;
  }
  return {};
}

// Returns the header's text for the floor, or nothing if the header is to be removed.
std::optional<std::string> lowered(const std::string& path, const std::string& text, const std::string& floor,
                                   const Names& gone) {
  for (const auto& header : newer_headers) {
    if (!path.ends_with(std::string("/") + header.name) || compare_versions(floor, header.since) >= 0)
      continue;
    return header.stand_in != nullptr ? std::optional<std::string>(header.stand_in) : std::nullopt;
  }
  // These two headers let a compiler call libmvec's functions, whose names all start with _ZGV.
  if (const auto vector = gone.lower_bound("_ZGV"); vector != gone.end() && vector->starts_with("_ZGV")) {
    if (path.ends_with("/bits/math-vector.h")) return "#include <bits/libm-simd-decl-stubs.h>\n";
    if (path.ends_with("/math-vector-fortran.h")) return "";
  }
  if (path == features)
    return replace_all(text, version_line(text), "#define __GLIBC_MINOR__ " + split(floor, '.').at(1));
  // The macros of ctype.h call __ctype_b_loc, so switch them off where that is gone.
  if (path == "usr/include/ctype.h" && gone.contains("__ctype_b_loc"))
    return "#define __NO_CTYPE 1\n" + without_gone_names(text, gone);
  return without_gone_names(text, gone);
}

}  // namespace

std::optional<std::string> glibc_version(const tree::Tree& sysroot, const tree::Contents& contents) {
  const auto* header = sysroot.follow(features);
  const auto line = header != nullptr ? version_line(contents.read_text(header->content.digest)) : "";
  if (line.empty()) return std::nullopt;
  return "2." + split(replace_all(line, "\t", " "), ' ')[2];
}

void lower_headers(tree::Tree& sysroot, const std::string& floor, const Names& gone,
                   tree::Contents& contents) {
  const auto headers = sysroot.subtree("usr/include");
  for (const auto& [name, entry] : headers.entries()) {
    if (entry.kind != tree::Kind::file) continue;
    const auto text = contents.read_text(entry.content.digest);
    if (text.substr(0, 1000).find("GNU C Library") == std::string::npos) continue;
    const auto path = "usr/include/" + name;
    if (const auto result = lowered(path, text, floor, gone)) {
      sysroot.put(path, tree::Entry::file(contents.add_text(*result)));
    } else {
      sysroot.erase(path);
    }
  }
  // Programs include xlocale.h when __GLIBC_MINOR__ is below 26.
  if (compare_versions(floor, "2.26") < 0 && sysroot.find("usr/include/xlocale.h") == nullptr)
    sysroot.put("usr/include/xlocale.h", tree::Entry::file(contents.add_text("#include <locale.h>\n")));
}

}  // namespace rootsmith::derive
