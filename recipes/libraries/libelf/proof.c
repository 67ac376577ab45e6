#include <fcntl.h>
#include <gelf.h>
#include <stddef.h>

int main(int count, char** words) {
  elf_version(EV_CURRENT);
  Elf* file = elf_begin(open(words[count - 1], O_RDONLY), ELF_C_READ, NULL);
  return gelf_getclass(file) != (sizeof(void*) == 8 ? ELFCLASS64 : ELFCLASS32) || elf_getscn(file, 1) == NULL;
}
