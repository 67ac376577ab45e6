# shellcheck shell=bash
compile() { "$CC" -w -O2 -DPNG_FREESTANDING_TESTS -Icontrib/visupng "$1" -lpng -lz -lm -o "$(basename "$1" .c)"; }
for_each compile pngtest.c contrib/libtests/png{valid,unknown,image}.c
run() { srcdir=. sh "$1"; }
# pngstest and the other runs of pngvalid take minutes under QEMU.
for_each run tests/png{test-all,unknown-*,image-quick,valid-{standard,gamma-threshold,progressive-size}}
