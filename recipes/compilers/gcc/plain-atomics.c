// libatomic's functions for each size, as plain functions that call its indirect ones.
// functions.inc has a line for each, such as LOAD(16) or CHANGE(fetch_add, 4).
#include <stdbool.h>
#include <stdint.h>

typedef uint8_t Word1;
typedef uint16_t Word2;
typedef uint32_t Word4;
typedef uint64_t Word8;
#ifdef __SIZEOF_INT128__
typedef unsigned __int128 Word16;
#endif

#define PLAIN(result, name, parameters, arguments)                                \
  __attribute__((visibility("hidden"))) result rs_real__atomic_##name parameters; \
  result plain_##name parameters __asm__("__atomic_" #name);                      \
  result plain_##name parameters { return rs_real__atomic_##name arguments; }

#define LOAD(size) PLAIN(Word##size, load_##size, (void* at, int order), (at, order))
#define TEST_AND_SET(size) PLAIN(bool, test_and_set_##size, (void* at, int order), (at, order))
#define STORE(size) PLAIN(void, store_##size, (void* at, Word##size to, int order), (at, to, order))
#define CHANGE(how, size) \
  PLAIN(Word##size, how##_##size, (void* at, Word##size by, int order), (at, by, order))
#define COMPARE_EXCHANGE(size)                                                                          \
  PLAIN(bool, compare_exchange_##size, (void* at, void* seen, Word##size to, int order, int otherwise), \
        (at, seen, to, order, otherwise))

#include "functions.inc"
