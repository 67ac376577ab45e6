#!/bin/bash
# Gives gcc, g++ and gfortran the target's CPU and folders, and the defaults of a distribution's compiler.
# shellcheck source=recipes/gcc/gcc-links.sh
source /recipe/gcc-links.sh
# shellcheck source=recipes/gcc/gcc-rules.sh
source /recipe/gcc-rules.sh
# shellcheck source=recipes/linking/mark-entry.sh
source /recipe/mark-entry.sh

# GCC reads a specs file instead of its built-in rules, so the file starts as a copy of them.
"$cc" -dumpspecs >"$private/specs"

# libatomic uses locks where the CPU has no atomic instruction. An old glibc has the lock functions only in
# libpthread.a, which must come before libc.a.
if has libatomic.a; then
  sed -i '/^\*lib:$/ { n; s/^/%{static|static-pie:-l:libatomic.a -lpthread} / }' "$private/specs"
fi

default_cpu_rule >>"$private/specs"
macros() { "$cc" "$@" -dM -E -xc /dev/null | sort; }
read -ra cpu_flags <<<"$CPU_FLAGS"
if [[ $(macros -B "$private/") != "$(macros "${cpu_flags[@]}")" ]]; then
  echo "error: this GCC does not take $CPU_FLAGS as its default."
  echo "For a source of your own, add the change of patches/gcc/default-cpu.patch to gcc.patches."
  exit 1
fi

# ld looks for a library's own dependencies in neither -L nor multiarch folders.
for folder in "lib/$MULTIARCH" "usr/lib/$MULTIARCH" ../runtime; do
  add_spec link "-rpath-link=%R/$folder"
done
multiarch_rules >>"$private/specs"
add_spec link "%{!r:$LINK_DEFAULTS}"

programs=/out$(dirname "$(realpath "$("$cc" -print-prog-name=collect2)")")
mkdir -p "$programs"
for name in ld ld.{bfd,gold,lld,mold}; do ln -sr "/out$PREFIX/libexec/$TARGET-ld" "$programs/$name"; done

# The driver expands these two paths again as specs, which fails if they contain a %, as in feature%2Flogin. A path that
# the driver finds with %s is not expanded again.
beside=$(realpath -m --relative-to="$private" "$programs")
sed -i -e "s|-plugin %(linker_plugin_file)|-plugin $beside/liblto_plugin.so%s|" \
  -e "s|-plugin-opt=%(lto_wrapper)|-plugin-opt $beside/lto-wrapper%s|" "$private/specs"

# An old glibc's start-up file for profiling is not position-independent.
add_spec self_spec '%{pg|p:%{!shared:%{!pie:%{!r:-no-pie}}}}'
with_folders() { "$TARGET-gcc" -B "$private/" "$@"; }
cc=with_folders mark_entry "$private"

if [[ ${HARDENED-} ]]; then
  add_spec cc1 '%{!fstack-protector*:%{!fno-stack-protector:%{!ffreestanding:%{!nostdlib:-fstack-protector-strong}}}}'
  # The command line comes after this, and so wins.
  [[ -z ${CONTROL_FLOW-} ]] || add_spec cc1 "$CONTROL_FLOW"
  add_spec cpp '%{O0|D_FORTIFY_SOURCE*|U_FORTIFY_SOURCE|fsanitize=*:;O*:-D_FORTIFY_SOURCE=2}'
fi

for sanitizer in ${UNFIT_SANITIZERS-}; do
  add_spec cc1 "%{%:sanitize($sanitizer):%e-fsanitize=$sanitizer needs a real glibc, and this toolchain has a derived one}"
done
