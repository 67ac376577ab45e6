# shellcheck shell=bash
# A library exports what its archives define, unless -fvisibility or --exclude-libs says otherwise.
echo 'int from_first(void) { return 1; }' >first.c
echo 'int from_second(void) { return 2; }' >second.c
cat >library.c <<'END'
int from_first(void), from_second(void);
int unmarked(long long a, long long b) { return __builtin_popcountll(a / b); }
__attribute__((visibility("default"))) int marked(void) { return from_first() + from_second(); }
END
$CC -fPIC -c first.c second.c
$AR rcs libfirst.a first.o
$AR rcs libsecond.a second.o
exports_with() { "$@" -shared -fPIC -o library.so libfirst.a libsecond.a && own_exports_of library.so; }
show default exports_with "$CC" library.c
show hidden exports_with "$CC" library.c -fvisibility=hidden
show 'one archive excluded' exports_with "$CC" library.c -Wl,--exclude-libs,libfirst.a
show 'all excluded' exports_with "$CC" library.c -Wl,--exclude-libs,ALL
$CC -fPIC -c library.c
show 'with the C++ driver' exports_with "$CXX" library.o
