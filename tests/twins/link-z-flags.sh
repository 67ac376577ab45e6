# shellcheck shell=bash
# The -z flags and their like set what they say, and override the defaults.
write_hello
$CC -c hello.c
gives() { $CC hello.o "${@:2}" && run ./a.out && prints "$1" tool readelf -Wldn a.out; }
lacks() { $CC hello.o "${@:2}" && run ./a.out && omits "$1" tool readelf -Wldn a.out; }
holds now gives NOW -Wl,-z,now
holds lazy lacks NOW -Wl,-z,lazy
holds norelro lacks GNU_RELRO -Wl,-z,norelro
holds execstack gives 'GNU_STACK.* RWE ' -Wl,-z,execstack
holds origin gives ORIGIN -Wl,-z,origin
holds 'page size' gives 'LOAD.* 0x20000$' -Wl,-z,max-page-size=0x20000
holds 'old hash' lacks GNU_HASH -Wl,--hash-style=sysv
holds 'no build ID' lacks 'Build ID' -Wl,--build-id=none
holds 'own build ID' gives 'Build ID: 12345678$' -Wl,--build-id=0x12345678
holds 'SHA-1 build ID' gives 'Build ID: [0-9a-f]{40}$' -Wl,--build-id=sha1
holds 'others that projects pass' gives LOAD -Wl,-O1,--sort-common,-z,separate-code,-z,text,--warn-common,--fatal-warnings
