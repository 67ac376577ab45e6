# shellcheck shell=bash
# Compiles samples from GCC's own source, one at a time, and prints a digest of each result.
# The arguments go to the driver. A sample that does not suit the target is left out.
compile_samples() {
  local library=/src/libstdc++-v3 count=0 sample standard
  local levels=('-O2 -g' -O2 '-O0 -g' '-O3 -g' -O2 '-O2 -flto' '-Os -g')
  shopt -s globstar nullglob
  local tests=("$library"/testsuite/performance/2[0-7]*/**/*.cc "$library"/testsuite/std/ranges/**/*.cc)
  local samples=(/src/zlib/*.c /src/zlib/examples/*.c "$library"/src/c++17/fs_*.cc "$library"/include/precompiled/stdc++.h)
  for ((count = 0; count < ${#tests[@]}; count += 4)); do samples+=("${tests[count]}"); done
  count=0
  for sample in "${samples[@]}"; do
    case $sample in
    *.c) standard='-xc -std=gnu11' ;;
    */std/* | *.h) standard='-xc++ -std=gnu++20' ;;
    *) standard='-xc++ -std=gnu++17' ;;
    esac
    # GCC treats a seed of 0 as no seed, and then gives LTO sections random names.
    # shellcheck disable=SC2086 # Each holds several flags.
    env -i "$PREFIX/bin/$TARGET-gcc" "$@" $standard ${levels[count++ % ${#levels[@]}]} -Wall -Wextra -fPIC -frandom-seed=1 \
      -I/src/zlib -I"$library/testsuite/util" -idirafter "$PREFIX/$TARGET/sysroot/usr/include/$MULTIARCH" \
      -S "$sample" -o sample.s 2>/dev/null || continue
    echo "$(sha256sum <sample.s) $sample"
  done
}
