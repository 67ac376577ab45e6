# shellcheck shell=bash
cd test/default || exit
run() { "$CC" -w -O1 -DTEST_SRCDIR=\".\" -I../quirks "${1%.exp}.c" -lsodium -o "$1.run" && $RUN "./$1.run" && QEMU_CPU=max $RUN "./$1.run"; }
# Each test also runs on the newest CPU, to cover the code that is picked there. The excluded tests take minutes under
# QEMU.
# shellcheck disable=SC2046
for_each run $(find . -name '*.exp' ! -name hash2.exp ! -name 'pwhash*' ! -name 'sodium_utils[23]*' -printf '%f\n' | sort)
