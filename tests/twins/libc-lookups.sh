# shellcheck shell=bash
# Users, groups and numeric addresses are looked up, for which an old glibc loads modules.
cat >main.c <<'END'
#include "twin.h"
#include <arpa/inet.h>
#include <grp.h>
#include <netdb.h>
#include <pwd.h>
int main(void) {
  struct passwd *user = getpwuid(0);
  struct group *group = getgrgid(0);
  say("user: %s", user ? user->pw_name : "FAILED");
  say("group: %s", group ? group->gr_name : "FAILED");
  struct addrinfo *found, hints = {.ai_family = AF_INET, .ai_flags = AI_NUMERICHOST | AI_NUMERICSERV};
  if (getaddrinfo("127.0.0.1", "80", &hints, &found)) return 1;
  struct sockaddr_in *address = (void *)found->ai_addr;
  say("address: %s %d", inet_ntoa(address->sin_addr), ntohs(address->sin_port));
  return 0;
}
END
build_and_run "$CC" main.c
