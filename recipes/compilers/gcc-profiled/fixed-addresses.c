// Preloaded while GCC is trained. GCC hashes pointers, so its profile counts depend on the addresses of its
// heap and stack. This library fixes those addresses, whatever the kernel, its randomization and the user's
// limits.
#define _GNU_SOURCE
#include <dlfcn.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/resource.h>
#include <sys/syscall.h>
#include <ucontext.h>
#include <unistd.h>

enum { granule = 1 << 16, stack_size = 64 << 20 };

static char* unmapped = (char*)0x2000000000;

void* mmap(void* address, size_t size, int protection, int flags, int file, off_t offset) {
  if (address != NULL) return (void*)syscall(SYS_mmap, address, size, protection, flags, file, offset);
  address = unmapped;
  unmapped += (size + granule - 1) / granule * granule;
  if ((void*)syscall(SYS_mmap, address, size, protection, flags, file, offset) != address) abort();
  return address;
}

static char* fresh_pages(size_t size) {
  return mmap(NULL, size, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
}

// Precedes each allocation. The header and the allocation together take 2^order bytes.
struct header {
  size_t order;
  struct header* next_free;
};
static struct header* free_blocks[64];

void* malloc(size_t size) {
  size_t order = 5;
  while (((size_t)1 << order) < size + sizeof(struct header)) ++order;
  if (free_blocks[order] == NULL) {
    const size_t each = (size_t)1 << order, all = each < granule ? granule : each;
    char* pages = fresh_pages(all);
    for (size_t at = 0; at < all; at += each) {
      struct header* block = (struct header*)(pages + at);
      *block = (struct header){order, free_blocks[order]};
      free_blocks[order] = block;
    }
  }
  struct header* block = free_blocks[order];
  free_blocks[order] = block->next_free;
  return block + 1;
}

void free(void* memory) {
  if (memory == NULL) return;
  struct header* block = (struct header*)memory - 1;
  block->next_free = free_blocks[block->order];
  free_blocks[block->order] = block;
}

void* calloc(size_t count, size_t size) { return memset(malloc(count * size), 0, count * size); }

void* realloc(void* memory, size_t size) {
  if (memory == NULL) return malloc(size);
  const size_t room = ((size_t)1 << ((struct header*)memory - 1)->order) - sizeof(struct header);
  if (size <= room) return memory;
  void* larger = memcpy(malloc(size), memory, room);
  free(memory);
  return larger;
}

// GCC decides how often to collect garbage from the resource limits, so report none.
int getrlimit(__rlimit_resource_t resource, struct rlimit* limit) {
  (void)resource;
  *limit = (struct rlimit){RLIM_INFINITY, RLIM_INFINITY};
  return 0;
}

typedef int Main(int, char**, char**);
static Main* program;
static int argument_count;
static char** arguments;

static void run_program(void) { exit(program(argument_count, arguments, environ)); }

static int main_on_fixed_stack(int count, char** words, char** environment) {
  static ucontext_t context;
  (void)environment;
  argument_count = count;
  arguments = words;
  getcontext(&context);
  context.uc_stack = (stack_t){.ss_sp = fresh_pages(stack_size), .ss_size = stack_size};
  makecontext(&context, run_program, 0);
  return setcontext(&context);
}

int __libc_start_main(Main* start, int count, char** words, void* init, void* fini, void* loader_fini,
                      void* stack_end) {
  int (*real)(Main*, int, char**, void*, void*, void*, void*) = dlsym(RTLD_NEXT, "__libc_start_main");
  program = start;
  return real(main_on_fixed_stack, count, words, init, fini, loader_fini, stack_end);
}
