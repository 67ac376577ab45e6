# shellcheck shell=bash
# An Autotools project builds C and C++ libraries with libtool, passes its test, and runs when installed.
cat >configure.ac <<'END'
AC_INIT([twin], [1])
AM_INIT_AUTOMAKE([foreign no-dependencies])
AC_PROG_CC
AC_PROG_CXX
LT_INIT
AC_SEARCH_LIBS([cbrt], [m])
AC_CHECK_FUNCS([mmap no_such_function])
AC_CONFIG_FILES([Makefile])
AC_OUTPUT
END
cat >Makefile.am <<'END'
lib_LTLIBRARIES = libcore.la libshared.la
libcore_la_SOURCES = core.c
libcore_la_LDFLAGS = -no-undefined -version-info 1:0:0 -export-symbols-regex '^core'
libshared_la_SOURCES = shared.cc
libshared_la_LIBADD = libcore.la
libshared_la_LDFLAGS = -Wl,--no-undefined
bin_PROGRAMS = app
app_SOURCES = main.c
app_LDADD = libshared.la
TESTS = app
END
write_project
# The tools are called one by one, because autoreconf would run aclocal twice.
{ libtoolize && aclocal && autoconf && automake --add-missing; } >&2
./configure --prefix="$PWD/installed" CFLAGS= CXXFLAGS= >&2
show functions grep -Eo 'ac_cv_func_[a-z_]+=.*' config.log
make >&2
holds check prints '^# PASS: +1' make check
make install >&2
rm -r .libs
show files ls installed/lib
show exports own_exports_of installed/lib/libcore.so
show installed run installed/bin/app
