#!/bin/bash
# Builds ContourPy's wheel for aarch64, and compares with the same GCC running as an aarch64 program under QEMU. That
# baseline only compiles and links. It omits Python, Meson, the repair and the test, which cibuildwheel would also run
# under QEMU.
# shellcheck source=scripts/benchmarks/common.bash
source scripts/benchmarks/common.bash
PATH=${ROOTSMITH%/*}:$PATH
export ROOTSMITH_CACHE=${ROOTSMITH_CACHE:-$work/store} RUNS=${RUNS:-1}

"$project/tests/e2e/debian-projects" served '' contourpy
echo '{schema: 1, name: w, extends: manylinux2014/aarch64, wheels: {source: contourpy, python: [3.13]}}' >w.yaml
rootsmith build w.yaml --only wheels >log 2>&1 || { cat log && exit 1; }
rootsmith run centos7-aarch64-native-prebuilt -- true 2>/dev/null

rootsmith vendor w.yaml inputs >/dev/null
mkdir headers
for package in inputs/conda-forge/{noarch/pybind11-global-*,linux-aarch64/python-3*}; do
  unzip -p "$package" 'pkg-*' | tar --zstd -xC headers include
done
cat >Makefile <<'END'
objects := $(patsubst contourpy/src/%.cpp,run/%.o,$(wildcard contourpy/src/*.cpp))
run/module.so: $(objects) ; $(CXX) -shared $^ -o $@
run/%.o: contourpy/src/%.cpp
	$(CXX) -c -O3 -DNDEBUG -DCONTOURPY_VERSION=1 -std=c++17 -fPIC -fvisibility=hidden -Iheaders/include -Iheaders/include/python3.13 $< -o $@
END

baseline 'GCC under QEMU' "cd ..; rootsmith run centos7-aarch64-native-prebuilt -- make -j$(nproc)"
# Editing the project's description makes every step run again.
row 'rootsmith, with the repair, the audit and the test' \
  'date +%s%N >>../contourpy/README_simple.md; rootsmith build ../w.yaml --only wheels'
