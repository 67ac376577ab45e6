#!/bin/bash
# /opt/python is the same version for the build machine. A module such as ssl is built if the spec has its library.
set -eo pipefail
# shellcheck source=recipes/common/source.sh
source /recipe/source.sh
# shellcheck source=/dev/null
source /toolchain/activate
PATH=$PATH:/opt/python/bin
prepare_source

# pip cannot work without zlib.
mkdir /build/zlib
(cd /build/zlib && $CC -O2 -fPIC -fvisibility=hidden -DHAVE_UNISTD_H -c /zlib/*.c && $AR rc libz.a ./*.o)

# Python puts the output of --print-multiarch into its modules' file names. Skip that query, so that the names are the
# same as with Debian's compilers.
sed -i "s/\$CC --print-multiarch 2>\/dev\/null/true/" ../src/configure
../src/configure --build="$BUILD" --host="${host_alias:?}" --prefix=/opt/python --with-build-python="python${VERSION%.*}" \
  --without-ensurepip --disable-test-modules --with-pkg-config=no OPT='-DNDEBUG -O1' CPPFLAGS=-I/zlib LDFLAGS=-L/build/zlib \
  READELF="${AR%ar}readelf" ac_cv_file__dev_ptmx=yes ac_cv_file__dev_ptc=no ac_cv_buggy_getaddrinfo=no
make
make DESTDIR=/build/installed altbininstall inclinstall sharedinstall
# A later step compiles the library's modules.
make DESTDIR=/build/installed PYTHON_FOR_BUILD=true libinstall
cp -aT /build/installed/opt/python /out
rm -rf /out/lib/python3*/test
for name in python python3; do ln -s "python${VERSION%.*}" "/out/bin/$name"; done
