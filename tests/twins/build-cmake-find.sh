# shellcheck shell=bash
# CMake finds a package, a library and a header in each of the places that a user can name.
make_prefix() {
  mkdir -p "$1"/{include,lib/cmake/Thing,lib/pkgconfig}
  touch "$1"/{include/thing.h,lib/libthing.a,lib/cmake/Thing/ThingConfig.cmake}
  printf 'Name: thing\nDescription: a thing\nVersion: 1\nCflags: -I%s/include\n' "$PWD/$1" >"$1/lib/pkgconfig/thing.pc"
}
make_prefix prefix
mkdir modules
cat >modules/FindThing.cmake <<'END'
find_path(HEADER thing.h NO_CACHE)
find_library(LIBRARY thing NO_CACHE)
END
cat >CMakeLists.txt <<'END'
cmake_minimum_required(VERSION 3.21)
project(twin C)
set(CMAKE_MODULE_PATH ${CMAKE_SOURCE_DIR}/modules)
if(HINT)
  find_path(HEADER thing.h HINTS ${HINT}/include NO_CACHE)
  find_library(LIBRARY thing PATHS ${HINT}/lib NO_CACHE)
  find_package(Thing CONFIG QUIET PATHS ${HINT})
else()
  find_package(Thing MODULE QUIET)
  find_package(Thing CONFIG QUIET)
endif()
find_package(PkgConfig REQUIRED)
pkg_check_modules(PC QUIET thing)
string(REPLACE "${CMAKE_SOURCE_DIR}/" "" found
  "package: ${Thing_DIR}\nheader: ${HEADER}\nlibrary: ${LIBRARY}\npkg-config: '${PC_INCLUDE_DIRS}'\n")
file(WRITE ${CMAKE_BINARY_DIR}/found "${found}")
END
# All cases share one build folder, so that CMake probes the compiler only once.
find_with() { cmake -B build -G Ninja -U 'Thing_*' -U '*PC*' -U HINT -U CMAKE_PREFIX_PATH "$@" >&2 && cat build/found; }
part nowhere find_with
part prefix-path find_with -DCMAKE_PREFIX_PATH="$PWD/prefix"
CMAKE_PREFIX_PATH=$PWD/prefix part prefix-path-variable find_with
part root find_with -DThing_ROOT="$PWD/prefix"
Thing_ROOT=$PWD/prefix part root-variable find_with
part dir find_with -DThing_DIR="$PWD/prefix/lib/cmake/Thing"
part hints find_with -DHINT="$PWD/prefix"
part install-prefix find_with -DCMAKE_INSTALL_PREFIX="$PWD/prefix"
