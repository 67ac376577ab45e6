# shellcheck shell=bash
# What the compiler defines by default and for common flags, as far as all ports agree.
value() { $1 "${@:3}" -dM -E - </dev/null | awk -v name="$2" '$2 == name { value = $3 } END { print value == "" ? "undefined" : value }'; }
$CC -O2 -dM -E -xc /dev/null >macros
for name in __linux__ __unix__ __ELF__ __STDC_HOSTED__ __PIE__ __PIC__ __OPTIMIZE__ __SIZEOF_WCHAR_T__ __GCC_ATOMIC_INT_LOCK_FREE \
  _FORTIFY_SOURCE __SSP__ __SSP_STRONG__ __FAST_MATH__ NDEBUG _GNU_SOURCE _REENTRANT; do
  echo "$name: $(awk -v name="$name" '$2 == name { print $3 }' macros | grep . || echo undefined)"
done
show 'no flags optimize' value "$CC" __OPTIMIZE__ -xc
show -pthread value "$CC" _REENTRANT -xc -pthread
show -fpic value "$CC" __PIC__ -xc -fpic
show -fno-pie value "$CC" __PIC__ -xc -fno-pie
show -std=c99 value "$CC" __STDC_VERSION__ -xc -std=c99
show -std=c++17 value "$CXX" __cplusplus -xc++ -std=c++17
show 'exceptions in C++' value "$CXX" __EXCEPTIONS -xc++
show 'thread-safe statics' value "$CXX" __cpp_threadsafe_static_init -xc++
