#pragma once

#include <fmt/format.h>
#include <sys/stat.h>

#include "base/files.hpp"

namespace rootsmith::build {

struct FileStamp {
  // Changes whenever the file does: nobody can set a ctime back.
  std::string text = "missing";
  std::time_t changed = 0;

  explicit FileStamp(const fs::path& file) {
    struct stat status {};
    if (::stat(file.c_str(), &status) != 0) return;
    changed = status.st_ctim.tv_sec;
    text = fmt::format("{} {} {}.{}", status.st_ino, status.st_size, changed, status.st_ctim.tv_nsec);
  }
};

}  // namespace rootsmith::build
