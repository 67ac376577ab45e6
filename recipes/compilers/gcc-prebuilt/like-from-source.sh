#!/bin/bash
# Makes conda-forge's GCC behave like one built from source: stripped archives, deterministic tools, the same folders.
set -euo pipefail
cd "$PREFIX"

find . -name '*.a' -type f -size +64k -print0 | while IFS= read -r -d '' archive; do
  mkdir -p "/out/${archive%/*}"
  "bin/$TARGET-objcopy" --strip-debug --enable-deterministic-archives "$archive" "/out/$archive"
done

mkdir -p /out/{bin,libexec,"$BUILT_AS"/bin}
for tool in ar ranlib strip objcopy; do
  cp -L "bin/$BUILT_AS-$tool" /out/libexec
  install /recipe/deterministic.sh "/out/bin/$BUILT_AS-$tool"
  ln -s "../../bin/$BUILT_AS-$tool" "/out/$BUILT_AS/bin/$tool"
done

# clangd looks for the C++ headers under the triple by which the compiler is called.
ln -s "$BUILT_AS" "/out/lib/gcc/$TARGET"
for folder in lib/gcc/"$BUILT_AS"/*/include/c++; do
  [[ -d $folder ]] || continue
  version=${folder%/include/c++}
  mkdir -p "/out/$folder" "/out/$TARGET/include/c++"
  ln -s "../../../$folder" "/out/$TARGET/include/c++/${version##*/}"
  ln -s "$BUILT_AS" "/out/$folder/$TARGET"
done
