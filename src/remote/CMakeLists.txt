# The client of remote execution is a program of its own, as gRPC is larger than all of rootsmith.
set(ROOTSMITH_PROTO_PATH
  /usr/src/bazel-bootstrap/third_party/remoteapis /usr/src/bazel-bootstrap/third_party/googleapis
  CACHE STRING "The folders of remote-apis and googleapis")
pkg_check_modules(grpc QUIET IMPORTED_TARGET grpc++ protobuf)
find_program(PROTOC protoc)
find_program(GRPC_PLUGIN grpc_cpp_plugin)
set(services build/bazel/remote/execution/v2/remote_execution google/bytestream/bytestream google/longrunning/operations)
set(messages ${services} build/bazel/semver/semver google/api/annotations google/api/http google/rpc/status)
find_file(REMOTE_PROTO build/bazel/semver/semver.proto PATHS ${ROOTSMITH_PROTO_PATH} NO_DEFAULT_PATH)
if(NOT (grpc_FOUND AND PROTOC AND GRPC_PLUGIN AND REMOTE_PROTO))
  message(STATUS "Leaving out remote execution, which needs: scripts/install-dependencies remote")
  return()
endif()

# Now and not in the build, so that a linter has the headers. A file that comes out as before keeps its time.
set(fresh ${CMAKE_CURRENT_BINARY_DIR}/fresh)
set(generated ${CMAKE_CURRENT_BINARY_DIR}/generated)
file(MAKE_DIRECTORY ${fresh})
list(TRANSFORM ROOTSMITH_PROTO_PATH PREPEND -I OUTPUT_VARIABLE includes)
list(TRANSFORM messages APPEND .proto OUTPUT_VARIABLE protos)
execute_process(COMMAND ${PROTOC} ${includes} --plugin=protoc-gen-grpc=${GRPC_PLUGIN} --cpp_out=. --grpc_out=. ${protos}
  WORKING_DIRECTORY ${fresh} COMMAND_ERROR_IS_FATAL ANY)
file(GLOB_RECURSE files RELATIVE ${fresh} ${fresh}/*)
foreach(file IN LISTS files)
  configure_file(${fresh}/${file} ${generated}/${file} COPYONLY)
endforeach()

list(TRANSFORM messages REPLACE .+ "${generated}/\\0.pb.cc")
list(TRANSFORM services REPLACE .+ "${generated}/\\0.grpc.pb.cc")
add_library(remote_protocol STATIC ${messages} ${services})
set_source_files_properties(${messages} PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)
set_target_properties(remote_protocol PROPERTIES EXPORT_COMPILE_COMMANDS OFF)
target_compile_options(remote_protocol PRIVATE -w -O0)
target_include_directories(remote_protocol SYSTEM PUBLIC ${generated})
target_link_libraries(remote_protocol PUBLIC PkgConfig::grpc)

file(GLOB sources CONFIGURE_DEPENDS *.cpp)
add_executable(rootsmith-remote ${sources})
target_link_libraries(rootsmith-remote PRIVATE rootsmith_store remote_protocol)
target_compile_options(rootsmith-remote PRIVATE -Og)
set_target_properties(rootsmith-remote PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/bin)
install(TARGETS rootsmith-remote DESTINATION bin)
