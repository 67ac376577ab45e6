#include <openssl/evp.h>
#include <openssl/rand.h>
#include <openssl/ssl.h>
#include <string.h>

int main(void) {
  unsigned char digest[32], random[16];
  SSL_CTX* context = SSL_CTX_new(TLS_client_method());
  return !context || !SSL_CTX_set_default_verify_paths(context) || RAND_bytes(random, sizeof random) != 1 ||
         !EVP_EC_gen("P-256") || !EVP_Digest("abc", 3, digest, NULL, EVP_sha256(), NULL) ||
         memcmp(digest, "\xba\x78\x16\xbf", 4) != 0;
}
