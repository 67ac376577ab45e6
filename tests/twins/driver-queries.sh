# shellcheck shell=bash
# The answers that build systems ask of a compiler have the usual form, and name files that exist.
echo 'int one(void) { return 1; }' >one.c
$CC -c one.c
macro() { $CC -E -P -xc - <<<"$1" | tr -d ' \n'; }
major=$(macro __GNUC__)
[[ $FAMILY == gcc ]] || major=$(macro __clang_major__)
names_file() { [[ -f $("$@") ]]; }
names_working_program() { "$($CC -print-prog-name="$1")" "${@:2}"; }
has_folder_with() {
  local folder
  while read -r folder; do [[ ! -e $folder/$1 ]] || return 0; done
  return 1
}
library_folders() { $CC -print-search-dirs | sed -n 's/^libraries: =*//p' | tr : '\n'; }
header_folders() { $1 -E -v "-x$2" /dev/null 2>&1 | sed -n '/^#include </,/^End/s/^ //p'; }

holds -dumpversion prints "^$major(\.|$)" "$CC" -dumpversion
holds -dumpmachine prints '^[a-z0-9_]+(-[a-z]+)?-linux-[a-z]+$' "$CC" -dumpmachine
holds --version prints 'Free Software Foundation|clang version' "$CC" --version
holds 'same version for C++' test "$($CC -dumpversion)" = "$($CXX -dumpversion)"
holds 'linker version' prints GNU "$CC" -Wl,--version
holds -print-libgcc-file-name names_file "$CC" -print-libgcc-file-name
for file in crt1.o crti.o libc.so libc.a; do holds "-print-file-name=$file" names_file "$CC" -print-file-name="$file"; done
holds -print-file-name=include test -f "$($CC -print-file-name=include)/stddef.h"
show 'an unknown file' "$CC" -print-file-name=nowhere.a
holds -print-prog-name=ld names_working_program ld -r one.o -o joined.o
holds -print-prog-name=objcopy names_working_program objcopy one.o copy.o
show -print-multi-directory "$CC" -print-multi-directory
holds -print-search-dirs has_folder_with libc.so < <(library_folders)
holds 'C headers in -v' has_folder_with stdio.h < <(header_folders "$CC" c)
holds 'C++ headers in -v' has_folder_with vector < <(header_folders "$CXX" c++)
