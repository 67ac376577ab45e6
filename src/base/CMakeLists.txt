find_package(fmt REQUIRED)
find_package(nlohmann_json REQUIRED)

rootsmith_module(base PKG libcrypto)
target_include_directories(rootsmith_base PUBLIC ${PROJECT_SOURCE_DIR}/src)
target_link_libraries(rootsmith_base PUBLIC fmt::fmt nlohmann_json::nlohmann_json Threads::Threads)
target_compile_definitions(rootsmith_base PUBLIC ROOTSMITH_VERSION="${PROJECT_VERSION}"
  ROOTSMITH_MACHINE="${CMAKE_SYSTEM_PROCESSOR}")
target_precompile_headers(rootsmith_base PRIVATE <algorithm> <filesystem> <functional> <map> <mutex>
  <optional> <set> <string> <thread> <vector> <fmt/format.h> <nlohmann/json.hpp>)
