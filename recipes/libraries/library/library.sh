#!/bin/bash
# One of the spec's libraries, built by the toolchain under PREFIX and installed under /out/usr.
# With no TARGET, it is built for this machine. The arguments go to the build system that SYSTEM names.
set -euo pipefail
# shellcheck source=recipes/common/source.sh
source /recipe/source.sh
# shellcheck source=recipes/library/linkage.sh
source /recipe/linkage.sh
for_build=/opt/build-compiler/bin/$BUILD
export CC_FOR_BUILD=$for_build-gcc CXX_FOR_BUILD=$for_build-g++ AR_FOR_BUILD=$for_build-ar

use_build_compiler() {
  unset CMAKE_TOOLCHAIN_FILE CFLAGS CXXFLAGS
  export CC=$CC_FOR_BUILD CXX=$CXX_FOR_BUILD LDFLAGS='-static-libstdc++ -static-libgcc'
}

use_toolchain() {
  # shellcheck source=/dev/null
  source "$PREFIX/activate$FAMILY"
  # Beside libc, where both the linker and the loader look.
  for LIBDIR in "lib/$MULTIARCH" lib64 lib; do
    [[ ! -e $PREFIX/$TARGET/sysroot/usr/$LIBDIR/libc.so ]] || break
  done
}

# make closes the job server's descriptors for any command that does not look like a make, such as CMake's
# LTO links and nested builds. So make gets a shell that opens them again, from copies at 30 and 31.
make_with_nested_jobs() {
  if [[ ${MAKEFLAGS-} =~ --jobserver-auth=([0-9]+),([0-9]+) ]]; then
    printf '#!/bin/bash\nexec /bin/sh "$@" %s<&30 %s>&31\n' "${BASH_REMATCH[@]:1}" >/tmp/shell
    chmod +x /tmp/shell
    make SHELL=/tmp/shell "$@" 30<&"${BASH_REMATCH[1]}" 31>&"${BASH_REMATCH[2]}"
  else
    make "$@"
  fi
}

export LIBDIR=lib DESTDIR=/out SOURCE=/build/src/$SUBDIRECTORY
if [[ -v TARGET ]]; then use_toolchain; else use_build_compiler; fi
[[ -z ${LINKS_WITH-} ]] || LINKS_WITH=$(those_in "$PREFIX/$TARGET/sysroot/usr/$LIBDIR" "$LINKS_WITH")

prepare_source
# Record the links for the SBOM. A static library is not linked, so it has none.
[[ ! -v TARGET || ${LINKAGE-} == static ]] || export ROOTSMITH_LINK_RECORDS=/tmp/.rootsmith-links
# The spec's variables come last, and so win. They may have the names of this script's own, so from here
# on it reads only these copies.
readonly -A _recipe=([build]=$BUILD [target]=${TARGET-} [system]=$SYSTEM [source]=$SOURCE [libdir]=$LIBDIR
  [cross_file]=${PREFIX-}/meson-cross${FAMILY-}.ini [path]=$PATH [linkage]=${LINKAGE-} [links]=${LINKS-}
  [links_with]=${LINKS_WITH-} [control_flow]=${CONTROL_FLOW-} [name]=${LIBRARY-} [marked]=${MARKED_HEADERS-})
read -ra _flags <<<"$(flags_for_linkage "$SYSTEM" "${LINKAGE-}")"
set -- "${_flags[@]}" "$@"
while IFS= read -r -d '' _variable; do export "${_variable?}"; done </recipe/variables
[[ -z ${_recipe[linkage]} ]] || harden "${_recipe[control_flow]}"

case ${_recipe[system]} in
cmake)
  cmake -DCMAKE_BUILD_TYPE=Release -DCMAKE_INSTALL_PREFIX=/usr -DCMAKE_INSTALL_LIBDIR:PATH="${_recipe[libdir]}" \
    -DCMAKE_POSITION_INDEPENDENT_CODE=ON "$@" -S "${_recipe[source]}" -B .
  make_with_nested_jobs install
  ;;
llvm)
  # shellcheck source=recipes/llvm-project/llvm-project.sh
  source /recipe/llvm-project.sh
  build_llvm "$@"
  ;;
autotools)
  "${_recipe[source]}/configure" --build="${_recipe[build]}" --host="${_recipe[target]}" --prefix=/usr \
    --libdir="/usr/${_recipe[libdir]}" "$@"
  make
  make DESTDIR=/out install
  ;;
meson)
  meson setup --cross-file "${_recipe[cross_file]}" --buildtype=release --wrap-mode=nodownload \
    --prefix=/usr --libdir="${_recipe[libdir]}" "$@" . "${_recipe[source]}"
  # This Ninja cannot join make's job server.
  ninja -j1 install
  ;;
conda)
  mkdir -p /out/usr/"${_recipe[libdir]}"
  [[ ! -e /src/include ]] || cp -a /src/include /out/usr
  [[ ! -e /src/lib ]] || cp -a /src/lib/. /out/usr/"${_recipe[libdir]}"
  find /out -name '*.pc' -exec sed -i "s,^libdir=.*,libdir=\${prefix}/${_recipe[libdir]}," {} +
  ;;
script)
  cd "${_recipe[source]}"
  /bin/bash -e /recipe/script "$@"
  ;;
esac

PATH=${_recipe[path]}
find /out -name '*.la' -delete
if [[ -z $(find /out ! -type d -print -quit) ]]; then
  echo "error: nothing was installed under \$DESTDIR."
  exit 1
fi
[[ ! -e /tmp/.rootsmith-links ]] || { rm -f /tmp/.rootsmith-links/*/names && mv /tmp/.rootsmith-links /out; }
[[ -z ${_recipe[marked]} ]] || mark_headers "${_recipe[name]}" "${_recipe[marked]}"
[[ -z ${_recipe[linkage]} ]] ||
  keep_linkage "${_recipe[linkage]}" "/out/usr/${_recipe[libdir]}" "${_recipe[links]}" "${_recipe[links_with]}"
