#include <openssl/crypto.h>
#include <stdio.h>

int main(void) {
  OPENSSL_init_crypto(OPENSSL_INIT_NO_LOAD_CONFIG, NULL);
  printf("folder=%s\n", OPENSSL_info(OPENSSL_INFO_CONFIG_DIR));
  printf("seeds=%s\n", OPENSSL_info(OPENSSL_INFO_SEED_SOURCE));
  printf("cpu=%s\n", OPENSSL_info(OPENSSL_INFO_CPU_SETTINGS));
}
