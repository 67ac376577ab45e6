# Every build compiles the fuzzer, so that it keeps up with the parsers. Only scripts/fuzz links it.
add_library(fuzzed_parsers OBJECT parsers.cpp)
target_link_libraries(fuzzed_parsers PUBLIC rootsmith_build)
target_precompile_headers(fuzzed_parsers REUSE_FROM rootsmith_base)

if(CMAKE_CXX_FLAGS MATCHES fuzzer-no-link)
  add_executable(fuzz)
  target_link_libraries(fuzz PRIVATE fuzzed_parsers -fsanitize=fuzzer)
  set_target_properties(fuzz PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/bin)
endif()
