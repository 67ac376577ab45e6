#!/bin/bash
# Gives a process one runtime of each kind. The argument says which runtimes to prepare: standard or openmp.
set -euo pipefail
PATH=$PREFIX/bin:$PATH
cc=$TARGET-clang ld=ld.lld runtime_folder=/out/$TARGET/runtime
# shellcheck source=recipes/linking/share-runtime.sh
source /recipe/share-runtime.sh

built=$PREFIX/lib/$TARGET folder=/out/lib/$TARGET
builtins=$PREFIX/lib/clang/$MAJOR/lib/$TARGET/libclang_rt.builtins.a
# shellcheck disable=SC2016
own_link=(-nodefaultlibs '-Wl,-rpath,$ORIGIN,--build-id=sha1' -L"$folder/for-shared" -L"$built/for-shared" -L"$folder")
system=(-lpthread -lm -ldl -lrt "$builtins" -lc)
mkdir -p "$folder/for-shared"
install -Dm644 /licence /out/share/licences/llvm/LICENSE.TXT

# A process may also have libstdc++, another libc++ or libgomp, which use the same names for other code, and musl has no
# symbol versions. So our programs and libraries share each symbol as __wrap_NAME, to which the linker's --wrap
# redirects a library's references. A program keeps NAME for itself and its debugger, and may still replace new and
# delete.
share_under_own_names() {
  local name=$1 archive=$2
  exported_names "$name" >exported
  grep -vE '^(_Z(nw|na|dl|da)|rs_)' exported >own
  sed 's/^/--wrap=/' own >"$folder/for-shared/lib$name.names"
  # On ARM, calls to this one appear only as code is generated, which with LTO is after --wrap has been applied.
  grep -x __cxa_end_cleanup own | sed 's/^/--undefined=/' >>"$folder/for-shared/lib$name.names" || true
  cp -r "$name" for-programs
  edit_elf alias own for-programs/*
  exported_names for-programs | as_list >"$folder/lib$name.exports"
  write_archive for-programs "$folder/$archive"
  rm -r for-programs

  write_archive "$name" ./renamed.a
  llvm-objcopy --redefine-syms=<(sed 's/.*/& __wrap_&/' own) renamed.a
  rm -r "$name"
  open_runtime "$name" "$PWD/renamed.a"
  rm renamed.a
  write_shared_runtime "$name" "${own_link[@]}" -latomic -lunwind "${system[@]}"
  link_to_shared_runtime "$name" "$folder/for-shared" "$name" 'AS_NEEDED(-lpthread)'
  ln -s llvm "/out/share/licences/lib$name"
}

# For runtimes whose interface is the same in every implementation. A program from another toolchain and our plug-ins
# should then use the same copy.
share_under_usual_names() {
  local name=$1 pattern=$2 archive=$3
  merge_members "$name"
  llvm-nm -gUj "$name"/* | grep -E "$pattern" >shown
  edit_elf show shown "$name"/*
  as_list <shown >"$folder/lib$name.exports"
  write_archive "$name" "$folder/$archive"
  write_shared_runtime "$name" "${own_link[@]}" "${system[@]}"
  link_to_shared_runtime "$name" "$folder/for-shared" "$name"
  ln -s llvm "/out/share/licences/lib$name"
}

# glibc unwinds threads with the system's libgcc_s, so the whole process must use that unwinder. This builds a
# substitute to link against, which TRIPLE-run also loads if the sysroot has no libgcc_s.
link_system_unwinder() {
  local file=/out/$TARGET/stand-in/libgcc_s.so.1
  mkdir -p "${file%/*}"
  (cd unwind && llvm-ar x "$builtins" gcc_personality_v0.c.o)
  "$cc" -E -P -xc /recipe/libgcc_s.map >versions
  grep -oE '\b_\w+' versions >shown
  edit_elf show shown unwind/*
  "$cc" -shared -s -nodefaultlibs unwind/* -o "$file" \
    -Wl,-soname,libgcc_s.so.1,--version-script=versions,--undefined-version,-z,defs,--as-needed "${system[@]}"
  echo "; INPUT(AS_NEEDED(../../$TARGET/stand-in/libgcc_s.so.1 -lpthread))" >"$folder/libunwind.so"
}

standard() {
  open_runtime unwind "$built/libunwind-alone.a"
  if [[ $TARGET == *-musl* ]]; then
    share_under_usual_names unwind '^(_Unwind_|__aeabi_unwind_|__gnu_unwind_|__(de)?register_frame)' libunwind-alone.a
  else
    link_system_unwinder
  fi
  open_runtime atomic "$builtins" atomic.c.o
  share_under_usual_names atomic '^__atomic_' libatomic.a
  open_runtime c++ "$built/libc++.a"
  keep_libraries_loaded c++/cxa_thread_atexit.cpp.o
  start_once c++
  share_under_own_names c++ libc++.a
  echo 'INPUT(-lc++)' >"$folder/libc++abi.a"
}

openmp() {
  open_runtime omp "$built/libomp-alone.a"
  merge_members omp
  start_once omp
  share_under_own_names omp libomp-alone.a
}

"$1"
