# shellcheck shell=bash
./configure --build="$BUILD" --disable-shared "$@"
make -C src && make -C tools && make -C tests check-build
cd tests || exit
# The simulated tests start QEMU thousands of times, so only a few run. The live tests need the real kernel.
./regression -m c -b 01-sim-allow -b 06-sim-actions -b 07-sim-db_bug_looping -b 11-basic-basic_errors \
  -b 15-basic-resolver -b 31-basic-version_check
