// Ours, for a process of another compiler's.
#include <cstdio>
#include <filesystem>
#include <regex>

#include "work.hpp"

extern "C" const char* plugin_works() {
  if (!std::regex_match("ab", std::regex("[[:alpha:]]+"))) return "regex";
  if (std::filesystem::path("a/b.c").extension() != ".c") return "filesystem";
  std::error_code error;
  if (!std::filesystem::file_size("/no/such", error) || error != std::errc::no_such_file_or_directory)
    return "errno";
  std::cout << "plugin " << std::flush;
  return work();
}

extern "C" void plugin_throws() { throw std::runtime_error("from the plug-in"); }
