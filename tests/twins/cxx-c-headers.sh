# shellcheck shell=bash
# The C library's names are there for C++, in each standard, and do not clash with the C++ library's.
cat >math.cc <<'END'
#include <cmath>
#include <math.h>
#include <cfenv>
#include <cstdlib>
using namespace std;
bool all(double x) { return isnan(x) || isinf(x) || signbit(1.0f) || std::cbrt(x) > std::llround(x) || abs(-1LL) > fegetround(); }
END
holds 'math in C++11' "$CXX" -std=c++11 -fsyntax-only math.cc
holds 'math in C++20' "$CXX" -std=c++20 -fsyntax-only math.cc
compiles() { printf '#include <%s>\nauto it = %s;\n' "$1" "$2" | $CXX -std=c++17 -fsyntax-only -xc++ -; }
holds 'PRId64 from cinttypes' compiles cinttypes PRId64
holds 'PRId64 from inttypes.h' compiles inttypes.h PRId64
holds 'INT64_MAX from stdint.h' compiles stdint.h 'INT64_MAX - UINT64_C(1)'
holds max_align_t compiles cstddef 'alignof(std::max_align_t)'
holds snprintf compiles cstdio '&std::snprintf'
holds wcstold compiles cwchar '&std::wcstold'
holds quick_exit compiles cstdlib '&std::quick_exit'
holds aligned_alloc compiles cstdlib '&std::aligned_alloc'
holds timespec_get compiles ctime '&std::timespec_get'
holds 'GNU names by default' compiles string.h '&strverscmp'
