# shellcheck shell=bash
build_googletest
# shellcheck disable=SC2086
compile() { "$CXX" -w -include stdint.h $GTEST -Isrc -Itest -c "$1" -o "$1.o"; }
# The generated tests of the emitter take minutes to compile.
for_each compile test/{,node/}*.cpp test/integration/{emitter,encoding,error_messages,handler,load_node,node_spec}_test.cpp
"$CXX" test/{,*/}*.o /tmp/gtest.o -lyaml-cpp -pthread -o /tmp/tests
$RUN /tmp/tests --gtest_brief=1
