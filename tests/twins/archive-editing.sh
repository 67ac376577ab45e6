# shellcheck shell=bash
# Members are listed, replaced, deleted and extracted, archives are merged, and a thin one links.
mkdir objects
for name in one two three; do echo "int $name(void) { return ${#name}; }" >"objects/$name.c"; done
printf '#include <stdio.h>\nint one(void), three(void);\nint main(void) { return printf("%%d\\n", one() + three()) < 0; }\n' >main.c
(cd objects && $CC -c ./*.c)
$CC -c main.c
$AR rcs it.a objects/{one,two}.o
$AR r it.a objects/{three,one}.o
show replaced "$AR" t it.a
$AR d it.a two.o
show deleted "$AR" t it.a
holds index prints '^three in three.o' "$NM" --print-armap it.a
$AR x it.a one.o
holds extracted cmp one.o objects/one.o
printf '%s\n' 'create merged.a' 'addlib it.a' 'addmod objects/two.o' save end | $AR -M
members() { $AR t "$1" | sort; }
show merged members merged.a
$AR rcs empty.a
show 'merged links' build_and_run "$CC" main.o empty.a merged.a
$AR rcsT thin.a objects/*.o
show 'thin magic' head -1 thin.a
show 'thin members' "$AR" t thin.a
show 'thin links' build_and_run "$CC" main.o thin.a
