# shellcheck shell=bash
# A precompiled header is made and used, in C and C++.
suffix=gch
[[ $FAMILY == gcc ]] || suffix=pch
precompile() {
  printf '#include <%s>\n#define WORD "precompiled"\n' "$3" >all.h
  $1 -x "$2-header" all.h -o "all.h.$suffix"
  # GCC would silently fall back to the header's text, so that is made an error. Clang refuses a header that has
  # changed.
  [[ $FAMILY == clang ]] || echo '#error not used' >all.h
  build_and_run "$1" -Winvalid-pch -Werror -include all.h -x "$2" - <<<'int main(void) { return puts(WORD) < 0; }'
}
show c precompile "$CC" c stdio.h
show cxx precompile "$CXX" c++ cstdio
# With no -c or -o, the driver must see that there is nothing to link.
by_suffix() { echo 'int declared(void);' >"$2" && $1 "$2" && ls "$2".[gp]ch; }
holds 'c by suffix' by_suffix "$CC" plain.h
holds 'cxx by suffix' by_suffix "$CXX" plain.hpp
