#!/bin/bash
# Takes from conda's packages Clang, lld, the tools named as arguments, and the libraries that they load.
set -euo pipefail
mkdir -p /out/bin /out/lib/clang/"$MAJOR"
cp -r "/conda/lib/clang/$MAJOR/include" "/out/lib/clang/$MAJOR"
# conda links omp.h into its own OpenMP package. Ours comes with the runtime.
find /out/lib/clang -xtype l -delete

take() {
  local source=/conda/$1 copy=/out/$2 library
  [[ ! -e $copy ]] || return 0
  cp -L "$source" "$copy"
  for library in $(patchelf --print-needed "$copy" 2>/dev/null); do
    [[ ! -e /conda/lib/$library ]] || take "lib/$library" "lib/$library"
  done
}

take "bin/clang-$MAJOR" bin/clang
take bin/lld bin/lld
for tool in llvm-{addr2line,ar,as,cxxfilt,dis,dwarfdump,dwp,link,nm,objcopy,objdump,ranlib} \
  llvm-{readelf,readobj,size,strings,strip,symbolizer} llc opt "$@"; do
  if [[ ! -e /conda/bin/$tool ]]; then
    echo "error: LLVM $MAJOR has no program '$tool'. Correct llvm.tools."
    exit 1
  fi
  take "bin/$tool" "bin/$tool"
done

ln -s clang /out/bin/clang++
ln -s lld /out/bin/ld.lld
