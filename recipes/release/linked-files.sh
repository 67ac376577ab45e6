# shellcheck shell=bash
# Programs and shared libraries for the target, and no object files.
is_linked() {
  local start
  start=$(od -An -tx1 -w20 -N20 -- "$1")
  [[ $start == ' 7f 45 4c 46 '*" $ELF_MACHINE" && ${start:49:5} =~ 0[23] ]]
}

needs_of() { patchelf --print-needed "$1" 2>/dev/null || true; }
