# Most of the time that a file of libc++ takes goes to reading the same headers.
include_guard(GLOBAL)
function(precompile_libcxx)
  if(NOT TARGET cxx_static)
    return()
  endif()
  target_precompile_headers(cxx_static PRIVATE <algorithm> <atomic> <chrono> <condition_variable> <filesystem>
    <fstream> <functional> <locale> <memory> <mutex> <ostream> <sstream> <string> <system_error> <thread> <vector>)
  get_target_property(folder cxx_static SOURCE_DIR)
  get_target_property(sources cxx_static SOURCES)
  list(FILTER sources INCLUDE REGEX "\\.cpp$")
  foreach(source ${sources})
    cmake_path(ABSOLUTE_PATH source BASE_DIRECTORY ${folder})
    # Skip files that define a _LIBCPP_ macro, which changes what the headers declare, and the *_destructor files, which
    # declare a class anew.
    file(READ ${source} text)
    if(text MATCHES "# *define +_LIBCPP_.*# *include" OR source MATCHES "_destructor")
      set_source_files_properties(${source} TARGET_DIRECTORY cxx_static PROPERTIES SKIP_PRECOMPILE_HEADERS ON)
    endif()
  endforeach()
  set_target_properties(cxx_experimental PROPERTIES UNITY_BUILD ON)
endfunction()
cmake_language(DEFER DIRECTORY ${CMAKE_SOURCE_DIR} CALL precompile_libcxx)
