# shellcheck shell=bash
# Debian's tarball leaves out b2's generated parser.
(unset CFLAGS CXXFLAGS LDFLAGS && cd tools/build/src/engine && bison -d -o jamgram.cpp jamgram.y &&
  ./build.sh gcc --cxx="$CXX_FOR_BUILD" --cxxflags='-O0 -static-libstdc++ -static-libgcc -Wl,--no-as-needed -ldl')
# b2 would otherwise pass Clang a target of its own choosing.
sed -i '/^ *init-flags-cross /d' tools/build/src/tools/clang.jam
[[ $CXX == *clang++ ]] && toolset=clang || toolset=gcc
echo "using $toolset : : $CXX : <archiver>$AR <ranlib>$RANLIB ;" >/tmp/compiler.jam
# b2 cannot join make's job server.
tools/build/src/engine/b2 install -j1 --user-config=/tmp/compiler.jam --prefix="$DESTDIR/usr" \
  --libdir="$DESTDIR/usr/$LIBDIR" toolset="$toolset" variant=release link="$LINKAGE" \
  cflags="-fPIC $CFLAGS" cxxflags="-fPIC $CXXFLAGS" linkflags="$LDFLAGS" "$@"
