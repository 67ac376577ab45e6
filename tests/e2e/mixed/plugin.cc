// Ours, for a process of another compiler's.
#include <cstdio>
#include <filesystem>
#include <regex>

#include "work.hpp"

extern "C" const char* plugin_works() {
  if (!std::regex_match("ab", std::regex("[[:alpha:]]+"))) return "regex";
  if (std::filesystem::path("a/b.c").extension() != ".c") return "filesystem";
  std::cout << "plugin " << std::flush;
  return work();
}

extern "C" void plugin_throws() { throw std::runtime_error("from the plug-in"); }
