# shellcheck shell=bash
./configure --build="$BUILD" --disable-{debuginfod,demangler,libdebuginfod,nls} --without-{bzlib,lzma,zstd}
cd tests || exit
export TMPDIR=/tmp
# These tests need only libelf, and none of elfutils' other libraries or programs.
compile() { "$CC" -w -O1 -DHAVE_CONFIG_H -D_GNU_SOURCE -I.. -I../lib -idirafter ../libelf "$1.c" -lelf -o "$1"; }
run() { abs_srcdir=$PWD abs_builddir=$PWD srcdir=$PWD abs_top_builddir=$PWD/.. elfutils_testrun=installed \
  elfutils_tests_rpath=no program_transform_name='' libdir='' bindir=/usr/bin "./$1"; }
programs=(elfshphehdr emptyfile fillfile hash newdata newfile newscn newzdata update{1,2} vendorelf)
for_each compile "${programs[@]}" elfgetzdata elfputzdata strptr test-flag-nobits zstrptr
for_each run "${programs[@]}" run-{elfgetzdata,elfputzdata,strptr,test-flag-nobits,zstrptr}.sh
