cmake_minimum_required(VERSION 3.20)
project(hello CXX)

add_executable(hello hello.cpp)
install(TARGETS hello)

enable_testing()
add_test(NAME hello COMMAND hello world)
set_tests_properties(hello PROPERTIES PASS_REGULAR_EXPRESSION "Hello, world")
