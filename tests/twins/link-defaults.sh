# shellcheck shell=bash
# What a program and a library get with no flags at all.
write_hello
printf '#include <cstdio>\nint main() { try { throw 1; } catch (int) { std::puts("caught"); } }\n' >hello.cc
look_at() {
  tool readelf -Whldn "$1" >headers
  show type type_of "$1"
  holds 'build ID' grep -q 'Build ID' headers
  holds 'stack is not executable' grep -Eq 'GNU_STACK.* RW ' headers
  holds 'no writable code' omits ' RWE |TEXTREL' cat headers
  holds relro grep -q GNU_RELRO headers
  holds 'GNU hash' grep -q GNU_HASH headers
  holds 'no search path' omits 'RPATH|RUNPATH' cat headers
  holds 'needs by name only' omits / needed_by "$1"
}
$CC hello.c -o c-program
$CXX hello.cc -o cxx-program
$CC -shared -fPIC hello.c -o c-library
$CXX -shared -fPIC hello.cc -o cxx-library
for file in {c,cxx}-{program,library}; do part "$file" look_at "$file"; done
holds 'C needs no C++ or unwinder' omits 'c\+\+|gcc_s|unwind' needed_by c-program
show 'exports of a C library' own_exports_of c-library
