#include <unistd.h>

/* OpenSSL looks in one file, and each family of systems has its own. */
static const char* system_bundle(void) {
  static const char* const places[] = {
      "/etc/pki/tls/cert.pem",              /* RHEL and Amazon Linux */
      "/etc/ssl/certs/ca-certificates.crt", /* Debian, Ubuntu and Alpine */
      "/etc/ssl/ca-bundle.pem",             /* SUSE */
      "/etc/ssl/cert.pem",
  };
  size_t i = 0;
  while (i + 1 < sizeof places / sizeof *places && access(places[i], R_OK) != 0) ++i;
  return places[i];
}
