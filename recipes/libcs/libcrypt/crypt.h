/* The interface of glibc's own libcrypt. */
#ifndef _CRYPT_H
#define _CRYPT_H 1

#include <features.h>

__BEGIN_DECLS

extern char* crypt(const char* __key, const char* __salt) __THROW;
extern void setkey(const char* __key) __THROW;
extern void encrypt(char* __block, int __decrypts) __THROW;

#ifdef __USE_GNU
/* The library's working memory. A caller sets only `initialized`, to 0. */
struct crypt_data {
  char __tables[16 * 8 + 4 * 32768 + 16];
  long __salt_bits;
  int __direction;
  int initialized;
};

extern char* crypt_r(const char* __key, const char* __salt, struct crypt_data* __data) __THROW;
extern void setkey_r(const char* __key, struct crypt_data* __data) __THROW;
extern void encrypt_r(char* __block, int __decrypts, struct crypt_data* __data) __THROW;
#endif

__END_DECLS

#endif
