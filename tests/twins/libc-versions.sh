# shellcheck shell=bash
# Functions with several symbol versions link to the one that the headers describe.
cat >main.c <<'END'
#include "twin.h"
#include <fcntl.h>
#include <glob.h>
#include <regex.h>
#include <sys/stat.h>
#include <time.h>
int main(void) {
  holds("realpath allocates", realpath(".", 0));
  glob_t found;
  holds("glob", !glob("main.[c]", 0, 0, &found) && found.gl_pathc == 1);
  regex_t pattern;
  regmatch_t match;
  holds("regexec", !regcomp(&pattern, "b+", REG_EXTENDED) && !regexec(&pattern, "abbc", 1, &match, 0) && match.rm_eo == 3);
  int number = 0;
  holds("fmemopen", fscanf(fmemopen("12", 2, "r"), "%d", &number) == 1 && number == 12);
  timer_t timer;
  struct itimerspec left;
  holds("timer", !timer_create(CLOCK_MONOTONIC, 0, &timer) && !timer_gettime(timer, &left) && !timer_delete(timer));
  setenv("TZ", "CET-1CEST,M3.5.0,M10.5.0/3", 1);
  char text[32];
  strftime(text, sizeof text, "%F %R %Z", localtime(&(time_t){1000000000}));
  say("local time: %s", text);

  struct stat details;
  int file = open("sparse", O_CREAT | O_RDWR, 0600);
  unlink("sparse");
  holds("large file", !ftruncate(file, 5LL << 30) && !fstat(file, &details) && details.st_size == 5LL << 30);
  holds("lock far into it", !fcntl(file, F_SETLK, &(struct flock){.l_type = F_WRLCK, .l_start = 4LL << 30, .l_len = 1}));
  return 0;
}
END
part plain build_and_run "$CC" -D_FILE_OFFSET_BITS=64 main.c -lrt
part fortified build_and_run "$CC" -O2 -D_FORTIFY_SOURCE=2 -D_FILE_OFFSET_BITS=64 main.c -lrt
