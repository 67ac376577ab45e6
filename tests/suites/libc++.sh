# shellcheck shell=bash
# shellcheck disable=SC2034,SC2154
# For scripts/suites: libc++'s tests, through the lit of the same tarball.
tarball_pattern='llvm-toolchain-*.orig.tar.*'
extension=cpp

unpack() { tar xf "$@" '*/libcxx/test' '*/libcxx/utils' '*/libcxx/src' '*/llvm/utils/lit'; }

list_tests() {
  (cd "$sources/libcxx/test" && find std libcxx -name '*.pass.cpp') | grep -vE '\.(compile|link)\.pass|^libcxx/selftest/'
}

# The first argument is a file of tests. Those that the suite marks as long or large are too much for QEMU.
lit() {
  mkdir -p lit
  cp "$suites/lit.site.cfg" lit
  sed 's|^|lit/|' "$1" >lit/arguments
  drive python3 -u "$sources/llvm/utils/lit/lit.py" --workers "$(nproc)" --order lexical --ignore-fail \
    -Dsources="$sources" -Dtoolchain="$ROOTSMITH_TOOLCHAIN" -Dexecutor="$suites/execute" \
    -Dcompiler="$CXX" -Dtarget_triple="$host_alias" -Dhardening_mode=none -Denable_warnings=False \
    -Dlong_tests=False -Dlarge_tests=False "${@:2}" @lit/arguments 2>lit/errors || { cat lit/errors >&2 && return 1; }
}

# With nothing executed, a test passes unless its directives say that it is unsupported or must fail.
keep_runnable() { lit "$1" --no-execute | sed -n 's/^PASS: libc++ :: \([^ ]*\) .*/\1/p'; }

run_tests() {
  lit "$1" --verbose | while IFS= read -r line; do
    if [[ $line =~ ^([A-Z]+):\ libc\+\+\ ::\ ([^ ]+) ]]; then
      test=${BASH_REMATCH[2]} log=logs/$test.log
      [[ ${BASH_REMATCH[1]} != PASS ]] || { echo "$test" >>passed && log= && rm -rf "lit/${test%/*}/Output/${test##*/}.dir"; }
    fi
    [[ -z ${log-} ]] || echo "$line" >>"$log"
    [[ $line != '********************' ]] || log=
  done
}
