rootsmith_module(cli USES build)

add_executable(rootsmith main.cpp)
target_link_libraries(rootsmith PRIVATE rootsmith_cli)
set_target_properties(rootsmith PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/bin)
