# shellcheck shell=bash
build_googletest
# shellcheck disable=SC2086
run() { "$CXX" -w $GTEST "$1" /tmp/gtest.o -lZycore -pthread -o "$1.run" && $RUN "./$1.run"; }
for_each run tests/*.cpp
