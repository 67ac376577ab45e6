find_package(Catch2 2 REQUIRED)

file(GLOB support_sources CONFIGURE_DEPENDS support/*.cpp)
add_library(test_support OBJECT ${support_sources})
target_include_directories(test_support PUBLIC .)
target_link_libraries(test_support PUBLIC rootsmith_tree Catch2::Catch2WithMain)
# The support code also prepares the environment, so it must be linked even where nothing calls it.
target_compile_definitions(test_support PUBLIC
  ROOTSMITH_PROGRAM="$<TARGET_FILE:rootsmith>" ROOTSMITH_SOURCE_DIR="${PROJECT_SOURCE_DIR}"
  ROOTSMITH_BINARY_DIR="${PROJECT_BINARY_DIR}")
target_compile_options(test_support PUBLIC -O0)
target_precompile_headers(test_support PRIVATE <filesystem> <functional> <map> <catch2/catch.hpp>
  <fmt/format.h> <nlohmann/json.hpp>)

add_subdirectory(fuzz)

# One program for each folder. Cases tagged [.full] build compilers, and run only when asked for.
if(TARGET rootsmith-remote)
  list(APPEND modules remote)
endif()
foreach(module IN LISTS modules ITEMS e2e)
  file(GLOB_RECURSE sources CONFIGURE_DEPENDS ${module}/*.cpp)
  if(NOT sources)
    continue()
  endif()
  add_executable(${module}_tests ${sources})
  set_target_properties(${module}_tests PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/tests)
  target_link_libraries(${module}_tests PRIVATE test_support)
  target_precompile_headers(${module}_tests REUSE_FROM test_support)
  if(module STREQUAL e2e)
    add_dependencies(e2e_tests rootsmith rootsmith-remote)
    # The suite runs as two parallel halves, because most cases keep only one core busy.
    set(first "[#from_source_test]" "[#toolchain_test]" "[#libraries_test]" "[#running_test]" "[#build_systems_test]"
              "[#debugging_test]" "[#targets_test]" "[#recipes_test]" "[#runtimes_test]" "[#defaults_test]"
              "[#languages_test]" "[#twins_test]" "[#release_packages_test]"
              "[#holdings_test]" "[#loader_test]" "[#same_bytes_test]")
    list(JOIN first "~[.]," these)
    list(JOIN first "~" others)
    add_test(NAME e2e_compilers COMMAND e2e_tests --min-duration 3 --filenames-as-tags "${these}~[.]")
    add_test(NAME e2e COMMAND e2e_tests --min-duration 3 --filenames-as-tags "~${others}~[.]")
    # The high cost starts both halves first. The short test programs then use the core that comes free sooner.
    set_tests_properties(e2e e2e_compilers PROPERTIES COST 1000)
  elseif(module STREQUAL remote)
    add_dependencies(remote_tests rootsmith rootsmith-remote)
    target_link_libraries(remote_tests PRIVATE remote_protocol)
    # gRPC's flags do not fit the precompiled header.
    set_target_properties(remote_tests PROPERTIES DISABLE_PRECOMPILE_HEADERS ON)
    add_test(NAME remote COMMAND remote_tests)
  else()
    target_link_libraries(${module}_tests PRIVATE rootsmith_${module})
    add_test(NAME ${module} COMMAND ${module}_tests)
  endif()
endforeach()
get_property(all_tests DIRECTORY PROPERTY TESTS)
set_tests_properties(${all_tests} PROPERTIES ENVIRONMENT ROOTSMITH_PUBLIC_MIRRORS=off TIMEOUT 3000)
