#!/bin/bash
# Makes a plain gcc, g++ or gfortran link what runs on the untouched old system, with one runtime of each kind
# in a process. RUNTIMES is static or shared.
# shellcheck source=recipes/gcc/gcc-links.sh
source /recipe/gcc-links.sh
# shellcheck source=recipes/linking/share-runtime.sh
source /recipe/share-runtime.sh

# The defaults are mounted apart from the toolchain. With their multiarch rules, GCC would not find all of its own
# files.
cp "/defaults${private#/out}/specs" "$private/specs"
with_defaults() { "$TARGET-gcc" -B "/defaults${private#/out}/" "$@"; }
cc=with_defaults
mkdir -p "$runtime_folder"
for_shared=$private/for-shared
# The parts of an old glibc that the archives call. libpthread is not "as needed": weak references, as in
# std::call_once, would not bring it in.
system='-lpthread AS_NEEDED(-lm -ldl -lrt)'
system_flags=('-Wl,--no-as-needed,-lpthread,--as-needed' -lm -ldl -lrt)

# Writes a linker script that -lNAME finds before the library itself. Every linker resolves a relative name in a script
# from the script's folder.
link_through_script() {
  local name=$1 file=$2 more=${3-}
  has "$file" || return 0
  echo "INPUT($(realpath -m --relative-to="${private#/out}" "$(found "$file")") $more)" >"$private/lib$name.so"
}

offer_at_run_time() { ln -sfr "/out$(realpath "$(found "$1")")" "$runtime_folder/$1"; }
soname_of() { "$TARGET-objdump" -p "$(found "lib$1.so")" | awk '$1 == "SONAME" { print $2 }'; }

write_licences() {
  local folder=/out$PREFIX/share/licences library
  mkdir -p "$folder"/{gcc,libquadmath}
  cp /usr/share/common-licenses/GPL-3 "$folder/gcc"
  [[ ! -f $EXCEPTION ]] || cp "$EXCEPTION" "$folder/gcc/RUNTIME-EXCEPTION"
  echo "A runtime library of GCC $("$cc" -dumpfullversion), under GPL-3.0-or-later WITH GCC-exception-3.1." \
    "Its source is at https://gcc.gnu.org." >"$folder/gcc/NOTICE"
  cp /usr/share/common-licenses/LGPL-2.1 "$folder/libquadmath"
  for library in stdc++ gfortran gomp atomic gcc_s; do ln -s gcc "$folder/lib$library"; done
}

link_shared_runtimes() {
  local library
  offer_at_run_time libgcc_s.so.1
  for library in stdc++ gfortran quadmath gomp atomic asan hwasan lsan tsan ubsan; do
    if has "lib$library.so"; then offer_at_run_time "$(soname_of "$library")"; fi
  done
  # std::thread calls libpthread from its header.
  link_through_script stdc++ libstdc++.so.6 -lpthread
  if has libatomic.so; then add_spec lib '--push-state --as-needed -latomic --pop-state'; fi
}

# glibc unwinds threads with the system's libgcc_s, so the whole process must use that unwinder. Programs link against a
# stub that offers only what every libgcc_s has had since GCC 4.3, and take the rest from libgcc.a.
link_system_unwinder() {
  offer_at_run_time libgcc_s.so.1
  # All other symbols get a non-default version. Existing libraries still find them, but no new reference binds to them.
  "$TARGET-nm" --dynamic --defined-only --with-symbol-versions "$(found libgcc_s.so.1)" |
    awk 'NR == FNR { wanted[$1]; next }
         split($3, part, "@@") == 2 && $2 != "A" {
           print part[2], part[1], part[1] in wanted && part[2] ~ /^(GLIBC_|GCC_3\.|GCC_4\.[0-3]\.)/ ? "@@" : "@"
         }' unwinder - | sort >exports
  awk '{ printf "void f%d(void) {} __asm__(\".symver f%d,%s%s%s\");\n", NR, NR, $2, $3, $1 }' exports >stub.c
  awk '$1 != node { print (node = $1) " { local: f[0-9]*; };" }' exports >stub.map
  "$cc" -shared -fPIC -nostdlib -s -w -fno-builtin -fno-asynchronous-unwind-tables stub.c \
    -Wl,--version-script=stub.map,-soname=libgcc_s.so.1 -o "$private/libgcc_s_floor.so"
  echo 'GROUP(-lgcc_s_floor -lgcc)' >"$private/libgcc_s.so"
  libgcc=("$private/libgcc_s_floor.so" -lgcc)
}

# A system with musl may have no libgcc_s.
share_unwinder() {
  open_runtime gcc_s "$(found libgcc_eh.a)"
  merge_members gcc_s
  edit_elf show unwinder gcc_s/*
  offer_to_programs gcc_s "$private/libgcc_s-static.a"
  echo 'GROUP(libgcc_s-static.a -lgcc)' >"$private/libgcc_s.so"
  libgcc=(-lgcc)
  offer_to_libraries gcc_s -lgcc
  libgcc=("$runtime_folder/libgcc_s-rootsmith.so.$MAJOR" -lgcc)
}

offer_to_programs() {
  # A prebuilt runtime detects threads by weak references. From glibc 2.34 on, a static link leaves those unresolved, so
  # they are made strong.
  if printf '%s\n' 2.34 "${GLIBC-}" | sort -CV; then edit_elf insist "$1"/*; fi
  exported_names "$1" | tee "$1.names" >>all.names
  write_archive "$1" "${2-/out$(realpath "$(found "lib$1.a")")}"
}

# Takes the runtime's name, more inputs for its linker script, and then flags for linking the shared runtime.
offer_to_libraries() {
  # shellcheck disable=SC2016
  write_shared_runtime "$1" -nodefaultlibs '-Wl,-rpath,$ORIGIN' "${@:3}" "${libgcc[@]}" -lc -lgcc
  link_to_shared_runtime "$1" "$for_shared" "$1" "$2"
}

# Prints the flag that gives a runtime's symbols our own version. Our libraries then never bind to another runtime in
# the process, which may be older, and its users never bind to ours. The names on standard input get no version, and so
# are shared. Other unique symbols become weak, because the loader merges unique symbols whatever their version.
with_own_version() {
  sort >"$1.common"
  edit_elf weaken "$1.common" "$1"/*
  { echo "ROOTSMITH_$MAJOR" && comm -23 "$1.names" "$1.common" | as_list; } >"$1.map"
  echo "-Wl,--version-script=$1.map"
}

# The loader relocates a library before the program, so the library cannot yet call the program's ifunc resolvers. The
# program therefore exports plain functions that call the indirect ones.
wrap_indirect_functions() {
  "$TARGET-nm" atomic/atomic.o | sed -nE -e 's/.* i __atomic_(load|store|compare_exchange|test_and_set)_([0-9]+)$/\U\1\E(\2)/p' \
    -e 's/.* i __atomic_(.*)_([0-9]+)$/CHANGE(\1, \2)/p' >functions.inc
  [[ ! -s functions.inc ]] || stand_before plain-atomics.c atomic/atomic.o
}

# libatomic does not get our symbol version, so that a program from another toolchain and our plug-ins take the same
# locks.
share_atomics() {
  open_runtime atomic "$(found libatomic.a)"
  merge_members atomic
  wrap_indirect_functions
  start_once atomic
  offer_to_programs atomic
  link_through_script atomic libatomic.a
  offer_to_libraries atomic '' "${system_flags[@]}"
  libgcc+=("$runtime_folder/libatomic-rootsmith.so.$MAJOR")
  add_spec lib -latomic
}

share_cxx_library() {
  open_runtime stdc++ "$(found libstdc++.a)"
  # Join these members so that they are linked together. A class refers to dyncast.o and pure.o only weakly, or through
  # a sanitizer that is linked later.
  join_members stdc++/{{,si_,vmi_}class_type_info,dyncast,pure}.o
  keep_libraries_loaded stdc++/atexit_thread.o
  stand_before classic-locale.c stdc++/locale{,_init}.o
  start_once stdc++
  offer_to_programs stdc++
  # Programs do not export the facets' templates. They have no state, and their long names would be a tenth of a small
  # program.
  "$TARGET-nm" stdc++/*locale* stdc++/*shim* |
    awk '$2 == "W" && $3 ~ /^_ZN.*((num|money|time)_(get|put)|punct|messages|collate|facet_shims)/ { print $3 }' >unlisted
  link_through_script stdc++ libstdc++.a "$system"
  # These names are shared with any other libstdc++ in the process. Inline code can take them from either runtime, and
  # each is the same in every version.
  local common='^__cxa_get_globals|_S_empty_rep_storage|__once_(call|callable|proxy)$|_Sp_locker|ios_base6xalloc'
  [[ -z ${GLIBC-} ]] || stand_before error-categories.c stdc++/{system_error,future}.o
  offer_to_libraries stdc++ -lpthread "${system_flags[@]}" "$(grep -E "$common" stdc++.names | with_own_version stdc++)"
  # A shared library that links libstdc++ statically must still export the variables through which std::call_once passes
  # its function.
  cp stdc++/mutex.o "$for_shared/once.o"
  echo "INPUT(once.o $(realpath -m --relative-to="${for_shared#/out}" "$(found libstdc++.a)"))" >"$for_shared/libstdc++.a"
}

# If the archive is not position-independent, GCC's own shared library is used, with our soname and symbol versions. Its
# first act is to call __gmon_start__ if that exists. We rename that symbol, so that the call runs the constructors of
# the program's copy.
adopt_shared_runtime() {
  local name=$1 file=$runtime_folder/lib$1-rootsmith.so.$MAJOR
  cp -L "$(found "$(soname_of "$name")")" "$file"
  "$TARGET-strip" "$file"
  edit_elf disown "$file"
  NAME=rs_go_$name perl -0777 -i -pe 's/__gmon_start__/pack "a14", $ENV{NAME}/e' "$file"
  patchelf --set-soname "${file##*/}" "$file"
  patchelf --replace-needed libquadmath.so.0 "libquadmath-rootsmith.so.$MAJOR" "$file"
  # shellcheck disable=SC2016
  patchelf --force-rpath --set-rpath '$ORIGIN' "$file"
  link_to_shared_runtime "$name" "$for_shared" "$name" -lpthread
}

is_adopted() { [[ $PROVIDER == prebuilt && " ${PIC_ARCHIVES-} " != *" $1 "* ]]; }

# With --enable-shared, libgomp's archive has the shared library's symbol versions too. Keeps each name's default one.
drop_versions() {
  local edits
  mapfile -t edits < <("$TARGET-nm" --defined-only "$1" |
    sed -nE -e 's/.* ((.*)@@.*)/--redefine-sym=\1=\2/p;t' -e 's/.* (.*@.*)/--strip-symbol=\1/p')
  ((${#edits[@]} == 0)) || "$TARGET-objcopy" "${edits[@]}" "$1"
}

share_whole() {
  local name=$1 more=${2-}
  open_runtime "$name" "$(found "lib$name.a")"
  merge_members "$name"
  drop_versions "$name/$name.o"
  start_once "$name"
  offer_to_programs "$name"
  link_through_script "$name" "lib$name.a" "$more $system"
  if is_adopted "$name"; then
    adopt_shared_runtime "$name"
  else
    offer_to_libraries "$name" -lpthread "$(with_own_version "$name" </dev/null)" ${more:+"$more"} "${system_flags[@]}"
  fi
}

link_static_runtimes() {
  local sanitizer quadmath=
  touch all.names unlisted
  "$TARGET-nm" --extern-only --defined-only --quiet "$(found libgcc_eh.a)" | awk 'NF == 3 && $3 !~ /^DW\./ { print $3 }' >unwinder
  if [[ ${LIBC:?} == musl ]]; then share_unwinder; else link_system_unwinder; fi
  if has libatomic.a; then share_atomics; fi
  if has libstdc++.a; then share_cxx_library; fi
  if has libgomp.a; then share_whole gomp; fi
  # libquadmath has no state, so each program and library may have its own copy.
  if has libquadmath.a; then quadmath=-lquadmath; fi
  if is_adopted quadmath && has libquadmath.so; then adopt_shared_runtime quadmath; fi
  link_through_script quadmath libquadmath.a 'AS_NEEDED(-lm)'
  if has libgfortran.a; then share_whole gfortran $quadmath; fi

  comm -23 <(sort -u all.names) <(sort -u unlisted) | as_list >"$private/runtimes.exports"
  mkdir -p "$for_shared"
  # shellcheck disable=SC2016
  add_spec link '%{shared:-L for-shared%s %{shared-libgcc|fopenmp:-rpath $ORIGIN};static|static-pie|r:;:--dynamic-list runtimes.exports%s}'
  # A shared library that links a runtime statically does not export it. The exception is a build with a sanitizer,
  # which has to see every new and delete.
  add_spec link "%{shared:%{!fsanitize=*:$(printf ' --exclude-libs=lib%s.a' stdc++ gfortran quadmath gomp atomic)}}"
  for sanitizer in asan hwasan lsan tsan ubsan; do
    if has "lib$sanitizer.a"; then add_spec self_spec "%{fsanitize=*:-static-lib$sanitizer}"; fi
  done
}

write_licences
"link_${RUNTIMES}_runtimes"
