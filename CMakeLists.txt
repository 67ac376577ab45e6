cmake_minimum_required(VERSION 3.25)
project(rootsmith VERSION 0.2.0 LANGUAGES CXX
  DESCRIPTION "Reproducible sysroots, toolchains and images for old Linux systems")

set(CMAKE_CXX_STANDARD 20)
set(CMAKE_CXX_STANDARD_REQUIRED ON)
set(CMAKE_CXX_EXTENSIONS OFF)
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)
if(NOT CMAKE_BUILD_TYPE)
  set(CMAKE_BUILD_TYPE Release CACHE STRING "Build type" FORCE)
endif()
set(CMAKE_CXX_FLAGS_RELEASE -O2)
option(ROOTSMITH_TESTS "Build the tests" ON)
option(ROOTSMITH_WERROR "Treat warnings as errors" OFF)

include(GNUInstallDirs)
include(cmake/Modules.cmake)

# Each may use only those before it.
set(modules base yaml recipe target tree archive net store dependencies spec lock oci packages sandbox elf cpu audit
  derive action builtins plan execute explain attest build cli)
foreach(module IN LISTS modules)
  add_subdirectory(src/${module})
endforeach()
add_subdirectory(src/remote)

include(cmake/Install.cmake)

if(ROOTSMITH_TESTS)
  enable_testing()
  add_subdirectory(tests)
endif()
