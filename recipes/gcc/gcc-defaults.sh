#!/bin/bash
# Makes a plain gcc, g++ or gfortran link what runs on the untouched old system.
# The result is laid over the toolchain. RUNTIMES is static or shared.
set -euo pipefail
# shellcheck source=recipes/gcc/gcc-rules.sh
source /recipe/gcc-rules.sh
PATH=$PREFIX/bin:$PATH

gcc=$TARGET-gcc
found() { "$gcc" -print-file-name="$1"; }
has() { [[ $(found "$1") == /* ]]; }
private=/out$(realpath "$(dirname "$(found libgcc.a)")")
mkdir -p "$private" "/out$PREFIX/$TARGET/runtime"

# -lNAME then finds this script first. Every linker looks for a relative name beside the script.
link_through_script() {
  local name=$1 file=$2 more=${3-}
  has "$file" || return 0
  echo "INPUT($(realpath -m --relative-to="${private#/out}" "$(found "$file")") $more)" >"$private/lib$name.so"
}

# GCC reads a specs file instead of its built-in rules, so the file starts as a copy of them.
"$gcc" -dumpspecs >"$private/specs"
add_spec() { printf '*%s:\n+ %s\n\n' "$1" "$2" >>"$private/specs"; }

# libatomic takes locks where the CPU has no instruction. An old glibc has them only in libpthread.a,
# which must come before libc.a.
if has libatomic.a; then
  sed -i '/^\*lib:$/ { n; s/^/%{static|static-pie:-l:libatomic.a -lpthread} / }' "$private/specs"
fi

default_cpu_rule >>"$private/specs"
macros() { "$gcc" "$@" -dM -E -xc /dev/null | sort; }
read -ra cpu_flags <<<"$CPU_FLAGS"
if [[ $(macros -B "$private/") != "$(macros "${cpu_flags[@]}")" ]]; then
  echo "error: this GCC does not take $CPU_FLAGS as its default."
  echo "For a source of your own, add the change of patches/gcc/default-cpu.patch to gcc.patches."
  exit 1
fi

# ld looks for a library's own dependencies in neither -L nor multiarch folders.
for folder in "lib/$MULTIARCH" "usr/lib/$MULTIARCH"; do
  add_spec link "-rpath-link=%R/$folder"
done

multiarch_rules >>"$private/specs"

# The runtime folder holds what a program needs beside the system's libraries.
offer_at_run_time() {
  local link=$PREFIX/$TARGET/runtime/${1##*/}
  ln -sf "$(realpath --relative-to="${link%/*}" -m "$1")" "/out$link"
}
offer_at_run_time "$(found libgcc_s.so.1)"
add_spec link '-rpath-link=%R/../runtime'
soname_of() { "$TARGET-objdump" -p "$(found "lib$1.so")" | awk '$1 == "SONAME" { print $2 }'; }

if [[ $RUNTIMES == shared ]]; then
  for library in stdc++ gfortran quadmath gomp atomic asan hwasan lsan tsan ubsan; do
    has "lib$library.so" || continue
    offer_at_run_time "$(found "$(soname_of "$library")")"
  done
  # std::thread calls libpthread from its header.
  link_through_script stdc++ libstdc++.so.6 -lpthread
  if has libatomic.so; then add_spec lib '--push-state --as-needed -latomic --pop-state'; fi
  exit 0
fi

# Each archive comes with the parts of an old glibc that it calls.
# libpthread is not "as needed": weak references, as in std::call_once, would not bring it in.
link_statically() { link_through_script "$1" "lib$1.a" "${2-}"; }
link_statically stdc++ '-lpthread AS_NEEDED(-ldl -lrt)'
link_statically gfortran '-lpthread AS_NEEDED(-ldl -lrt)'
link_statically gomp '-lpthread AS_NEEDED(-ldl -lrt)'
link_statically quadmath
mkdir "$private/for-shared"
add_spec link '%{shared:-L for-shared%s}'
# A process needs one table of Fortran's units. So a shared library takes this runtime whole, and exports it.
if has libgfortran.a; then
  "$TARGET-ld" -r -S --whole-archive "$(found libgfortran.a)" -o whole.o
  "$TARGET-ar" rcD "$private/for-shared/libgfortran-whole.a" whole.o
  echo 'INPUT(libgfortran-whole.a -lpthread AS_NEEDED(-ldl -lrt))' >"$private/for-shared/libgfortran.so"
fi
# An archive that was built without -fPIC comes with its shared runtime, for shared libraries to use.
if [[ $PROVIDER == prebuilt ]]; then
  for library in gfortran quadmath gomp; do
    has "lib$library.so" || continue
    soname=$(soname_of "$library")
    offer_at_run_time "$(found "$soname")"
    rm -f "$private/for-shared/lib$library-whole.a"
    private=$private/for-shared link_through_script "$library" "$soname"
  done
fi
link_statically atomic
if has libatomic.a; then add_spec lib '-l:libatomic.a'; fi

# A shared library keeps the others to itself. Not with a sanitizer, which has to see every new and delete.
add_spec link "%{shared:%{!fsanitize=*:$(printf ' --exclude-libs=lib%s.a' stdc++ quadmath gomp atomic)}}"

for sanitizer in asan hwasan lsan tsan ubsan; do
  if has "lib$sanitizer.a"; then add_spec self_spec "%{fsanitize=*:-static-lib$sanitizer}"; fi
done

# The unwinder stays shared, or exceptions could not cross dlopen. Programs link against a stub of
# it with only what every libgcc_s has had since GCC 4.3, and take the rest from libgcc.a.
"$TARGET-nm" --extern-only --defined-only "$(found libgcc_eh.a)" | awk 'NF == 3 { print $3 }' >unwinder
"$TARGET-nm" --dynamic --defined-only --with-symbol-versions "$(found libgcc_s.so.1)" |
  awk 'NR == FNR { wanted[$1]; next }
       split($3, part, "@@") == 2 && part[1] in wanted && part[2] ~ /^(GLIBC_|GCC_3\.|GCC_4\.[0-3]\.)/ {
         print part[2], part[1]
       }' unwinder - | sort >exports
awk '{ print "void " $2 "(void) {}" }' exports >stub.c
awk '$1 != node { if (node) print "};"; print $1 " {"; node = $1 } { print $2 ";" } END { print "};" }' \
  exports >stub.map
"$gcc" -shared -fPIC -nostdlib -s -w -fno-builtin -fno-asynchronous-unwind-tables stub.c \
  -Wl,--version-script=stub.map,-soname=libgcc_s.so.1 -o "$private/libgcc_s_floor.so"
echo 'GROUP(-lgcc_s_floor -lgcc)' >"$private/libgcc_s.so"
