#include <sodium.h>

int main(void) {
  unsigned char key[crypto_secretbox_KEYBYTES], nonce[crypto_secretbox_NONCEBYTES] = {0};
  unsigned char text[] = "a", box[sizeof text + crypto_secretbox_MACBYTES];
  if (sodium_init() < 0) return 1;
  crypto_secretbox_keygen(key);
  crypto_secretbox_easy(box, text, sizeof text, nonce, key);
  if (crypto_secretbox_open_easy(text, box, sizeof box, nonce, key) != 0) return 1;
  box[0] ^= 1;
  return crypto_secretbox_open_easy(text, box, sizeof box, nonce, key) == 0;
}
