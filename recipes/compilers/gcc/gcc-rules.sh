# shellcheck shell=bash
# Rules for a specs file, which both the runtimes' build and the finished compiler follow.

# The compiler is built for its architecture's oldest CPU, and CPU_FLAGS holds what the spec asks for beyond that. This
# prints a rule that adds each of those flags, unless the command line has its own -march, -mcpu or -mfpu.
default_cpu_rule() {
  local flag rule=
  for flag in $CPU_FLAGS; do
    case $flag in
    -mfpu=*) rule+=" %{!mfpu=*:$flag}" ;;
    *) rule+=" %{!march=*:%{!mcpu=*:$flag}}" ;;
    esac
  done
  [[ $rule ]] || return 0
  if [[ $PROVIDER == source ]]; then
    printf '*default_cpu:\n%s\n\n' "$rule"
  else
    # A prebuilt driver lacks default-cpu.patch, and has by now added its own default. On x86-64 that is this pair.
    printf '*self_spec:\n+ %s %s\n\n' "$rule" "%{march=x86-64:%{mtune=generic:$CPU_FLAGS}}"
  fi
}

# A prebuilt compiler does not know Debian's folders, nor does one for RISC-V before GCC 14.
multiarch_rules() {
  [[ -z $("$TARGET-gcc" -print-multiarch) && -d $PREFIX/$TARGET/sysroot/usr/lib/$MULTIARCH ]] || return 0
  printf '*%s:\n+ %s\n\n' startfile_prefix_spec "/usr/lib/$MULTIARCH/ /lib/$MULTIARCH/ /usr/lib/ /lib/" \
    cpp_unique_options "%{!nostdinc:-idirafter %R/usr/include/$MULTIARCH}"
}
