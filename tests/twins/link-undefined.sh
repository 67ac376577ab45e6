# shellcheck shell=bash
# Where an undefined symbol is an error, and that the runtimes leave none of their own.
echo 'int missing(void); int use(void) { return missing(); }' >open.c
echo 'int use(void); int main(void) { return use(); }' >main.c
cat >whole.cc <<'END'
#include <cmath>
#include <stdexcept>
#include <string>
thread_local std::string name;
double use(long long a, long long b) {
  static std::string once(3, 'x');
  if (name == once) throw std::runtime_error(name);
  return std::cbrt(a / b);
}
END
$CC -fPIC -c open.c main.c
$CXX -fPIC -fstack-protector-all -c whole.cc
holds 'a library may have one' "$CC" -shared open.o -o libopen.so
holds 'not with --no-undefined' fails_with missing "$CC" -shared open.o -Wl,--no-undefined
holds 'not with -z defs' fails_with missing "$CC" -shared open.o -Wl,-z,defs
holds 'a program may not' fails_with missing "$CC" main.o open.o
holds 'nor its library' fails_with missing "$CC" main.o ./libopen.so
holds 'but for --allow-shlib-undefined' "$CC" main.o ./libopen.so -Wl,--allow-shlib-undefined
holds 'a C++ library has none' "$CXX" -shared whole.o -Wl,--no-undefined
holds 'a missing library is named' fails_with nowhere "$CC" main.o -lnowhere
holds 'a double definition is named' fails_with '(multiple|duplicate).*use' "$CC" -shared open.o open.o
