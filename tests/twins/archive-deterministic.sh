# shellcheck shell=bash
# An archive has the same bytes whenever it is made, through ar, ranlib, strip and objcopy.
echo 'int one(void) { return 1; }' >one.c
echo 'int two(void) { return 2; }' >a-member-with-a-long-name.c
$CC -g -c ./*.c
mkdir early late
cp ./*.o early
cp ./*.o late
touch -d 2001-01-01 early/*
chmod 600 early/*

# Each of these writes the archive it.a.
with_rcs() { $AR rcs it.a ./*.o; }
with_cru() { $AR cru it.a ./*.o; }
with_qc() { $AR qc it.a ./*.o; }
with_ranlib() { $AR rcS it.a ./*.o && $RANLIB it.a; }
with_strip() { $AR rcsU it.a ./*.o && $STRIP -g it.a; }
with_objcopy() { $AR rcsU in.a ./*.o && tool objcopy in.a it.a; }
# The index's timestamp in the first header is checked directly, because two archives made in the same second would
# match anyway.
is_deterministic() {
  rm -f ./*/*.a
  (cd early && "$1")
  (cd late && "$1")
  cmp early/it.a late/it.a
  [[ $(head -c36 early/it.a | tail -c12) == '0 '* ]]
}
for way in rcs cru qc ranlib strip objcopy; do holds "$way" is_deterministic "with_$way"; done
$AR rcU dated.a early/one.o
holds 'U keeps the time' prints 2001 "$AR" tv dated.a
