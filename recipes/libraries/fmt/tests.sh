# shellcheck shell=bash
build_googletest
cd test || exit
# shellcheck disable=SC2086
compile() { "$CXX" -w $GTEST -c "$1.cc"; }
run() { compile "$1" && "$CXX" "$1.o" test-main.o gtest-extra.o util.o /tmp/gtest.o -lfmt -pthread -o "$1" && $RUN "./$1"; }
export -f compile
for_each compile test-main gtest-extra util
for_each run {format,args,color,os,ostream,printf}-test
