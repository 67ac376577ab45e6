# shellcheck shell=bash
# A CMake project probes the compiler, builds with libraries, passes its test, and runs when installed.
cat >CMakeLists.txt <<'END'
cmake_minimum_required(VERSION 3.20)
project(twin C CXX)
include(CheckCSourceRuns)
include(CheckIncludeFile)
include(CheckIPOSupported)
include(CheckSymbolExists)
find_package(Threads REQUIRED)
check_include_file(sys/mman.h HAS_HEADER)
check_symbol_exists(no_such_function stdlib.h HAS_NONSENSE)
check_c_source_runs("int main(void) { return 0; }" RUNS)
check_ipo_supported(RESULT HAS_LTO LANGUAGES C)
find_library(MATH m REQUIRED)
find_path(HEADERS stdio.h REQUIRED)
foreach(name CMAKE_C_COMPILER_ID CMAKE_CXX_ABI_COMPILED CMAKE_EXECUTABLE_FORMAT HAS_HEADER HAS_NONSENSE RUNS HAS_LTO)
  file(APPEND ${CMAKE_BINARY_DIR}/found "${name}: '${${name}}'\n")
endforeach()

add_library(core STATIC core.c)
set_target_properties(core PROPERTIES POSITION_INDEPENDENT_CODE ON INTERPROCEDURAL_OPTIMIZATION ${HAS_LTO})
target_link_libraries(core PRIVATE ${MATH})
add_library(shared SHARED shared.cc)
set_target_properties(shared PROPERTIES SOVERSION 1 INTERPROCEDURAL_OPTIMIZATION ${HAS_LTO})
target_link_libraries(shared PRIVATE core Threads::Threads)
add_executable(app main.c)
set_target_properties(app PROPERTIES INSTALL_RPATH $ORIGIN/../lib)
target_link_libraries(app shared)
add_custom_command(TARGET app POST_BUILD COMMAND app >generated)
install(TARGETS app shared LIBRARY DESTINATION lib)
enable_testing()
add_test(NAME app COMMAND app)
END
write_project
cmake -B build -G Ninja >&2
cat build/found
ninja -j1 -C build >&2
show 'run by the build' cat build/generated
holds 'nothing to do again' prints 'no work' ninja -C build
holds ctest ctest --test-dir build --no-tests=error
cmake --install build --strip --prefix "$PWD/installed" >&2
rm -r build
show installed run installed/bin/app
