# shellcheck shell=bash
cmake -B out -DCMAKE_BUILD_TYPE=Release -DCMAKE_INSTALL_PREFIX=/usr -DCMAKE_INSTALL_LIBDIR:PATH="$LIBDIR" \
  -DCMAKE_POSITION_INDEPENDENT_CODE=ON "$@"
if [[ $TARGET == arm* && -e out/simd/CMakeFiles/simd.dir ]]; then
  # Its code for NEON is chosen at run time, and would mark each program that links it as needing NEON.
  make -C out simd
  find out/simd -name '*neon*.o' -exec "$TARGET-objcopy" --remove-section=.ARM.attributes {} \;
fi
make -C out install
