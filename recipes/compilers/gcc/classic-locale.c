// Wraps the functions of std::locale that count references.
//
// libstdc++ does not count references to its own classic locale. But when our library is loaded into a
// process that has another libstdc++, inline code can construct a stream with one runtime and destroy it with
// the other. That runtime does count, and at zero it frees a static object. So the classic locale of any
// runtime gets a count too large to run out.
#define _GNU_SOURCE
#include <link.h>
#include <string.h>

// The layout of std::locale::_Impl, unchanged since GCC 3.4.
typedef struct {
  int references;
  void* facets;
  size_t facet_count;
  void* caches;
  const char** names;
} Shared;
typedef struct {
  Shared* shared;
} Locale;

static int holds(struct dl_phdr_info* file, size_t size, void* address) {
  for (const ElfW(Phdr)* segment = file->dlpi_phdr; segment != file->dlpi_phdr + file->dlpi_phnum;
       ++segment) {
    if (segment->p_type == PT_LOAD && (size_t)address - file->dlpi_addr - segment->p_vaddr < segment->p_memsz)
      return 1;
  }
  return 0;
}

static Locale* kept(Locale* locale) {
  Shared* shared = locale->shared;
  if (__atomic_load_n(&shared->references, __ATOMIC_RELAXED) < 1 << 16 && shared->names[0] &&
      !strcmp(shared->names[0], "C") && dl_iterate_phdr(holds, shared))
    __atomic_store_n(&shared->references, 1 << 30, __ATOMIC_RELAXED);
  return locale;
}

#pragma GCC visibility push(hidden)
void rs_real_ZNSt6localeC1Ev(Locale*), rs_real_ZNSt6localeD1Ev(Locale*);
void rs_real_ZNSt6localeC1ERKS_(Locale*, Locale*), rs_real_ZNSt6localeaSERKS_(Locale*, Locale*);
#pragma GCC visibility pop

Locale* _ZNSt6localeC1Ev(Locale* self) {
  rs_real_ZNSt6localeC1Ev(self);
  return kept(self);
}

Locale* _ZNSt6localeC1ERKS_(Locale* self, Locale* other) {
  rs_real_ZNSt6localeC1ERKS_(self, kept(other));
  return self;
}

Locale* _ZNSt6localeaSERKS_(Locale* self, Locale* other) {
  rs_real_ZNSt6localeaSERKS_(kept(self), kept(other));
  return self;
}

Locale* _ZNSt6localeD1Ev(Locale* self) {
  rs_real_ZNSt6localeD1Ev(kept(self));
  return self;
}
