# shellcheck shell=bash
run() { "$CC" -w "$1" -lcapstone -o "$1.run" && $RUN "./$1.run"; }
for_each run tests/test_*.c suite/arm/test_arm_regression.c
