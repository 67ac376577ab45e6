// Stands before the functions of std::locale that count references.
//
// libstdc++ does not count those to its own classic locale. But in a foreign process, inline code can make a
// stream with one runtime and end it with the other, which then counts, and at zero frees what is static. So
// any runtime's classic locale gets a count that does not run out.
#define _GNU_SOURCE
#include <link.h>
#include <string.h>

// As std::locale::_Impl has been since GCC 3.4.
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
