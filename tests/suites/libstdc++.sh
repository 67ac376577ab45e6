# shellcheck shell=bash
# shellcheck disable=SC2034,SC2154
# For scripts/suites: libstdc++'s tests, through DejaGnu and the suite's own library for it.
tarball_pattern='gcc-*.orig.tar.*'
extension=cc

unpack() {
  tar xOf "$1" --wildcards '*/gcc-[0-9]*.tar.xz' | tar xJ "${@:2}" '*/gcc/testsuite/lib' '*/libstdc++-v3/'{testsuite,scripts,po}
}

list_tests() {
  sh "$sources/libstdc++-v3/scripts/create_testsuite_files" "$sources/libstdc++-v3/testsuite" "$work"
  # The simd tests are left out, because their driver gives them special flags for each vector unit.
  grep '\.cc$' "$work/testsuite_files" | grep -v ^experimental/simd/
}

# Each DejaGnu run has its own folder, because tests write files. The tests of <stacktrace> need -g1 for line numbers.
dejagnu() {
  local folder=$PWD/dejagnu/$1 tests=$2 testsuite=$sources/libstdc++-v3/testsuite top=$PWD
  rm -rf "$folder"
  mkdir -p "$folder" "$testsuite/libstdc++-sample"
  ln -sf "$suites/sample.exp" "$testsuite/libstdc++-sample"
  (cd "$folder" && drive env DEJAGNU=/dev/null CXXFLAGS="-O1 -g1" AR="$AR" RANLIB="$RANLIB" \
    runtest --tool libstdc++ --srcdir "$testsuite" --target "$host_alias" CXX="$CXX" \
    TOP="$top" TESTS="$top/$tests" EXECUTE="$suites/execute" "${@:3}" sample.exp >output 2>&1) || true
  [[ -e $folder/finished ]] || { tail -20 "$folder/output" >&2 && return 1; }
}

keep_runnable() {
  dejagnu list "$1" ONLY_LIST=1
  cat dejagnu/list/runnable
}

run_tests() {
  local worker workers=()
  rm -rf dejagnu/taken
  mkdir dejagnu/taken
  for worker in $(seq "$(nproc)"); do
    dejagnu "$worker" "$1" &
    workers+=($!)
  done
  for worker in "${workers[@]}"; do wait "$worker"; done
}
