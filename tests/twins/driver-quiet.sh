# shellcheck shell=bash
# The driver says nothing in any of its modes, as probes take each message for a failure.
write_hello
echo 'int main() { try { throw 1; } catch (int) {} }' >main.cc
quiet() { is_quiet "$1" -Wall -Werror "${@:2}"; }
modes() {
  holds preprocess quiet "$1" -E "$2"
  holds dependencies quiet "$1" -M "$2"
  holds syntax quiet "$1" -fsyntax-only "$2"
  holds 'to assembly' quiet "$1" -S "$2" -o it.s
  holds assemble quiet "$1" -c it.s
  holds compile quiet "$1" -fPIC -pipe -pthread -c "$2" -o it.o
  holds link quiet "$1" it.o -Wl,--fatal-warnings
  holds 'link with the flags of a compile' quiet "$1" -O2 -g -pthread it.o
  holds library quiet "$1" -shared it.o -Wl,--fatal-warnings
  holds static quiet "$1" -static it.o -Wl,--fatal-warnings
  holds 'to /dev/null' quiet "$1" "$2" -o /dev/null
}
part c modes "$CC" hello.c
part cxx modes "$CXX" main.cc
holds 'an unknown flag is refused' fails_with no-such-flag "$CC" -fno-such-flag -c hello.c
holds 'an unknown linker flag is refused' fails_with no-such-flag "$CC" -Wl,--no-such-flag hello.c
holds 'no input is an error' fails_with 'no input files' "$CC"
holds '-v alone is not' "$CXX" -v
