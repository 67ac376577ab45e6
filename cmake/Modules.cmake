find_package(PkgConfig REQUIRED)
find_package(Threads REQUIRED)

add_compile_options(-Wall -Wextra -Wshadow -Wno-missing-field-initializers
  # GCC 12 reports overlaps that cannot happen inside std::string's own code.
  $<$<CXX_COMPILER_ID:GNU>:-Wno-restrict>
  # GCC 13 takes any reference from a function with a temporary argument to dangle.
  $<$<AND:$<CXX_COMPILER_ID:GNU>,$<VERSION_GREATER_EQUAL:$<CXX_COMPILER_VERSION>,13>>:-Wno-dangling-reference>
  $<$<BOOL:${ROOTSMITH_WERROR}>:-Werror>)
set(CMAKE_UNITY_BUILD_BATCH_SIZE 0)

# One library from the current folder. USES names other modules, PKG names pkg-config packages.
function(rootsmith_module name)
  cmake_parse_arguments(arg "" "" "USES;PKG" ${ARGN})
  file(GLOB_RECURSE sources CONFIGURE_DEPENDS *.cpp)
  list(FILTER sources EXCLUDE REGEX "/main\\.cpp$")
  add_library(rootsmith_${name} STATIC ${sources})
  list(TRANSFORM arg_USES PREPEND rootsmith_)
  target_link_libraries(rootsmith_${name} PUBLIC ${arg_USES})
  if(arg_PKG)
    pkg_check_modules(${name}_libraries REQUIRED IMPORTED_TARGET GLOBAL ${arg_PKG})
    target_link_libraries(rootsmith_${name} PRIVATE PkgConfig::${name}_libraries)
  endif()
  if(NOT name STREQUAL base)
    target_link_libraries(rootsmith_${name} PUBLIC rootsmith_base)
    target_precompile_headers(rootsmith_${name} REUSE_FROM rootsmith_base)
  endif()
endfunction()
