# shellcheck shell=bash
# shellcheck disable=SC2034,SC2154
# For scripts/suites: glibc's own tests, built with the toolchain and run on its sysroot, as a user's programs are.
tarball_pattern='glibc_*.orig.tar.*'
extension=c
folders=(argp assert ctype debug dirent dlfcn gmon grp iconv inet io libio malloc math misc nptl posix pwd resource rt
  setjmp signal socket stdio-common stdlib string sysvipc termios time wcsmbs wctype)

# Debian's patches change tests too.
unpack() {
  local name
  tar xf "$@"
  tar xf "$(find "$work/inputs" -name 'glibc_*.debian.tar.*')" -C "$3"
  while read -r name _; do
    [[ -z $name || $name == '#'* ]] || patch -sp1 -d "$3" <"$3/debian/patches/$name"
  done <"$3/debian/patches/series"
}

# Those in a Makefile's list `tests` that it says nothing else of. The others need flags, files or modules of the build.
list_tests() {
  local folder
  for folder in "${folders[@]}"; do
    FOLDER=$folder perl -0777 -ne 's/\\\n/ /g; s/#.*//g;
      my @names = map { split } /^tests\s*[:+]?=(.*)/mg;
      s/^tests\s*[:+]?=.*//mg;
      for my $name (@names) {
        print "$ENV{FOLDER}/$name.c\n" if $name =~ /^[\w-]+$/ && !/(?<![\w])\Q$name\E(?![\w])/ && -e ($ARGV =~ s/Makefile$/$name.c/r);
      }' "$sources/$folder/Makefile"
  done | sort -u
}

compile() {
  timeout 60 "$CC" -c -O2 -w -std=gnu11 -fgnu89-inline -fno-builtin -frounding-math -fexceptions -D_GNU_SOURCE -D_ISOMAC -Dattribute_hidden= \
    -idirafter"$sources"{,/include,/sysdeps/generic,/sysdeps/pthread} "$@"
}

# With the tests' own library. One that needs the build's private headers or GCC's extensions is left out.
keep_runnable() {
  mkdir -p objects support
  export -f compile
  export sources
  # shellcheck disable=SC2016
  { cat "$1" && (cd "$sources" && find support -name '*.c' ! -name 'tst-*' ! -name '*-container.c' ! -name 'links-*'); } |
    xargs -P "$(nproc)" -I{} bash -c 'object=objects/${1//\//-}.o; [[ -e $object ]] || compile "$sources/$1" -o "$object" 2>/dev/null || true' - {}
  "$AR" rc support/libsupport.a objects/support-*
  while read -r test; do [[ ! -e objects/${test//\//-}.o ]] || echo "$test"; done <"$1"
}

run_one() {
  local program=$PWD/objects/${1//\//-}.program log=$PWD/logs/$1.log
  "$CC" "objects/${1//\//-}.o" support/libsupport.a -pthread -lm -ldl -lrt -lutil -o "$program" 2>"$log" || return 0
  mkdir -p "$program.files"
  (cd "$program.files" && TIMEOUTFACTOR=5 TMPDIR=$PWD timeout -k 5 120 "$host_alias-run" "$program") >>"$log" 2>&1 </dev/null
  status=$?
  rm -rf "$program" "$program.files"
  ((status == 0)) && echo "$1" >>passed && rm "$log" && return
  echo "exit status $status" >>"$log"
}

run_tests() {
  # shellcheck disable=SC2016
  drive CC="$CC" xargs -a "$1" -P "$(nproc)" -I{} bash -c "$(declare -f run_one)"'; run_one "$1"' - {}
}
