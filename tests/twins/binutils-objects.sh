# shellcheck shell=bash
# nm, objcopy, objdump, size and strings read and change an object as scripts expect.
cat >code.cc <<'END'
namespace space { int function(int x) { return x + 1; } }
extern "C" { int data = 1, zeroed; extern const char text[] = "a findable text"; int outside(); }
extern "C" int caller() { return outside(); }
END
$CXX -fno-exceptions -c code.cc
kinds() { $NM -gP "$@" | awk '$1 !~ /^(__|_GLOBAL|\.)/ { print $1 "=" $2 }'; }
show symbols kinds code.o
holds demangled prints 'space::function\(int\)' "$NM" -C code.o
holds disassembled prints '<caller>:' tool objdump -d code.o
holds size prints 'text.*data.*bss' tool size code.o
holds strings prints 'a findable text' tool strings code.o
tool objcopy --redefine-sym outside=renamed --localize-symbol data --weaken-symbol caller code.o changed.o
show changed kinds changed.o
echo payload >payload
tool objcopy --add-section .extra=payload code.o
tool objcopy --dump-section .extra=dumped code.o
show 'added section' cat dumped
