# shellcheck shell=bash
# The driver, the linker and ar read their arguments from files, nested, quoted or very long.
mkdir 'a folder'
printf '#include <stdio.h>\nint main(void) { return puts(TEXT) < 0; }\n' >'a folder/main.c'
cat >inner <<'END'
"-DTEXT=\"two words\""
END
printf '%s\n' '@inner -c' "'a folder/main.c'" '-o a\ folder/main.o' >compile
echo '"a folder/main.o"' >objects
holds compile "$CC" @compile
show link build_and_run "$CC" @objects
show 'for the linker' build_and_run "$CC" -Wl,@objects
$AR rcs it.a @objects
show ar "$AR" t it.a
# This file is longer than the kernel allows a single argument to be.
printf -- '-Wl,--defsym=a_rather_long_name_for_symbol_%d=0\n' {1..4000} >long
show long build_and_run "$CXX" @objects @long
echo '-static' >static
holds 'a flag that changes the link' build_and_run "$CXX" @objects @static
holds 'it is static' omits . needed_by a.out
