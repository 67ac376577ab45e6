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

# Lists the tests that a Makefile names in `tests` and nowhere else. The others need flags, files or modules from
# glibc's own build.
list_tests() {
  local folder
  for folder in "${folders[@]}"; do
    FOLDER=$folder perl -0777 -ne 's/\\\n/ /g; s/#.*//g;
      my @names = map { split } /^tests\s*[:+]?=(.*)/mg;
      s/^tests\s*[:+]?=.*//mg;
      for my $name (@names) {
        print "$ENV{FOLDER}/$name.c\n" if $name =~ /^[\w-]+$/ && !/(?<![\w])\Q$name\E(?![\w])/ && -e ($ARGV =~ s/Makefile$/$name.c/r);
      }' "$sources/$folder/Makefile"
  # QEMU has no set_robust_list, without which the tests of robust mutexes only wait until their time is up.
  # rt/tst-timer.c only stands in for a port's own, and string/tst-cmp.c takes minutes under QEMU.
  # posix/tst-nice.c fails if this script runs at a low priority.
  done | grep -v -e robust -e rt/tst-timer.c -e string/tst-cmp.c -e posix/tst-nice.c | sort -u
}

# The flags stand in for what the build's own headers define. As there, __FILE__ has no folder, since some tests
# read messages into short buffers.
compile() {
  local own=()
  [[ $1 != */support/* ]] || own=(-include{stdint,string,limits,linux/limits}.h -DATOMIC_EXCHANGE_USES_CAS=1 -D_STACK_GROWS_DOWN -D__HAVE_64B_ATOMICS=0 '-Dlibc_hidden_proto(name)='
    -D{SRCDIR,OBJDIR,OBJDIR_ELF_LDSO,INSTDIR,LIBDIR,BINDIR,SBINDIR,ROOTSBINDIR}_PATH='"."')
  timeout 60 "$CC" -c -O2 -w -std=gnu11 -fgnu89-inline -fno-builtin -frounding-math -Wno-implicit-function-declaration \
    -D_GNU_SOURCE -D_ISOMAC -Dattribute_hidden= -idirafter"$sources"{,/include,/support,/sysdeps/generic,/sysdeps/pthread} \
    -idirafter support -fmacro-prefix-map="${1%/*}/=" "${own[@]}" "$@"
}

# Compiles the tests and their support library, and prints the tests that compile. Those that need the build's private
# headers or GCC's extensions drop out.
keep_runnable() {
  mkdir -p objects support
  touch support/config.h
  export -f compile
  export sources
  # shellcheck disable=SC2016
  { cat "$1" && (cd "$sources" && find support -name '*.c' ! -name 'tst-*' ! -name '*-container.c' ! -name 'links-*'); } |
    xargs -P "$(nproc)" -I{} bash -c 'object=objects/${1//\//-}.o; [[ -e $object || -e $object.unfit ]] ||
      compile "$sources/$1" -o "$object" 2>/dev/null || touch "$object.unfit"' - {}
  "$AR" rc support/libsupport.a objects/support-*.o
  while read -r test; do [[ ! -e objects/${test//\//-}.o ]] || echo "$test"; done <"$1"
}

# The test's files are on tmpfs, because under QEMU a 32-bit program cannot read ext4's 64-bit directory offsets.
# Memory is capped, because QEMU keeps some for each thread that has ended.
run_one() {
  local log=$PWD/logs/$1.log input=$sources/${1%.c}.input files program status=0
  files=$(mktemp -dp /dev/shm)
  program=$files/$(basename "$1" .c)
  [[ -e $input ]] || input=/dev/null
  {
    "$CC" "objects/${1//\//-}.o" support/libsupport.a -pthread -lm -ldl -lrt -lutil -o "$program" &&
      cp "$sources/$1" "$sources/Makefile" "$files" && mkdir "$files/io" &&
      (cd "$files" && ulimit -v 8000000 &&
        TMPDIR=$files TIMEOUTFACTOR=3 timeout -k 5 90 "$host_alias-run" "$program") <"$input"
  } >>"$log" 2>&1 || status=$?
  # A test runs in a process group of its own, which outlives the timeout.
  pkill -KILL -f "^[^ ]*qemu.* $files/" || true
  chmod -R u+rwx "$files" && rm -rf "$files"
  if ((status == 0)); then echo "$1" >>passed && rm "$log"; else echo "exit status $status" >>"$log"; fi
}

run_tests() {
  # shellcheck disable=SC2016
  drive CC="$CC" sources="$sources" xargs -a "$1" -P "$(nproc)" -I{} bash -c "$(declare -f run_one)"'; run_one "$1"' - {}
}
