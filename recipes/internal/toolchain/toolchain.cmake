# For cmake --toolchain. Every path follows this file, so the folder can be moved.
set(CMAKE_SYSTEM_NAME Linux)
set(CMAKE_SYSTEM_PROCESSOR @CMAKE_PROCESSOR@)
set(CMAKE_SYSROOT "${CMAKE_CURRENT_LIST_DIR}/@TRIPLE@/sysroot")
# CMake cannot tell Debian's library folder by itself from a path with a space.
set(CMAKE_LIBRARY_ARCHITECTURE @MULTIARCH@)

set(_rootsmith_tools "${CMAKE_CURRENT_LIST_DIR}/bin/@TRIPLE@")
set(CMAKE_C_COMPILER "${_rootsmith_tools}-@C_DRIVER@")
if(EXISTS "${_rootsmith_tools}-@CXX_DRIVER@")
  set(CMAKE_CXX_COMPILER "${_rootsmith_tools}-@CXX_DRIVER@" @CXX_LIBRARY_FLAG@)
endif()
if(EXISTS "${_rootsmith_tools}-gfortran")
  set(CMAKE_Fortran_COMPILER "${_rootsmith_tools}-gfortran")
endif()
# From C++20 on, CMake would look for modules, and Clang comes without the program for that.
if(CMAKE_C_COMPILER MATCHES "clang$" AND NOT DEFINED CMAKE_CXX_SCAN_FOR_MODULES)
  set(CMAKE_CXX_SCAN_FOR_MODULES OFF)
endif()
set(CMAKE_CROSSCOMPILING_EMULATOR "${_rootsmith_tools}-run")
set(PKG_CONFIG_EXECUTABLE "${_rootsmith_tools}-pkg-config" CACHE FILEPATH "pkg-config for the target")

include("${CMAKE_CURRENT_LIST_DIR}/libexec/@TRIPLE@-search.cmake")
