# shellcheck shell=bash
# A program's own malloc serves the libc, the C++ runtime and a library, and exceptions work once it is empty.
cat >pool.c <<'END'
#include <stddef.h>
#include <string.h>
static char pool[1 << 22] __attribute__((aligned(64)));
static size_t used;
int is_empty;
int in_pool(void *block) { return (size_t)block - (size_t)pool < sizeof pool; }
void *malloc(size_t size) { return is_empty ? 0 : (used += (size + 127) / 64 * 64) - (size + 63) / 64 * 64 + pool; }
void *calloc(size_t count, size_t size) { return malloc(count * size); }
void *realloc(void *old, size_t size) { void *block = malloc(size); return old && block ? memmove(block, old, size) : block; }
void *memalign(size_t alignment, size_t size) { return malloc(size); }
void *aligned_alloc(size_t alignment, size_t size) { return malloc(size); }
int posix_memalign(void **block, size_t alignment, size_t size) { return (*block = malloc(size)) ? 0 : 12; }
void free(void *block) {}
END
echo 'extern "C" void *from_library() { return new int; }' >library.cc
cat >main.cc <<'END'
#include "twin.h"
#include <new>
extern "C" { extern int is_empty; int in_pool(void *); void *from_library(); }
int main() {
  holds("libc", in_pool(strdup("text")));
  holds("runtime", in_pool(new int));
  holds("library", in_pool(from_library()));
  is_empty = 1;
  holds("bad_alloc with no memory", throws(std::bad_alloc, new int));
  holds("from the library too", throws(std::bad_alloc, from_library()));
}
END
$CC -fno-builtin -c pool.c
$CXX -shared -fPIC library.cc -o library.so
build_and_run "$CXX" main.cc pool.o ./library.so
