#include <sodium.h>
#include <stdio.h>

#define SHOW(name) printf(#name "=%d\n", sodium_runtime_has_##name())

int main(void) {
  if (sodium_init() < 0) return 1;
  SHOW(sse2), SHOW(ssse3), SHOW(sse41), SHOW(avx), SHOW(avx2), SHOW(avx512f), SHOW(aesni), SHOW(rdrand);
  printf("aes256gcm=%d\nminimal=%d\n", crypto_aead_aes256gcm_is_available(), sodium_library_minimal());
}
