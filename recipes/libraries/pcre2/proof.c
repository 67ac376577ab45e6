#include <pcre2posix.h>

int main(void) {
  regex_t pattern;
  regmatch_t found;
  return regcomp(&pattern, "(?<=a)\\d+", 0) || regexec(&pattern, "1a23", 1, &found, 0) || found.rm_so != 2;
}
