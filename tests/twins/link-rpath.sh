# shellcheck shell=bash
# A program finds a library by its soname and search path, which holds only what was asked for.
echo 'const char *where(void) { return WHERE; }' >where.c
printf '#include <stdio.h>\nconst char *where(void);\nint main(void) { return puts(where()) < 0; }\n' >main.c
mkdir -p top/bin top/lib other
$CC -shared -fPIC -DWHERE='"own"' where.c -Wl,-soname,libwhere.so.1 -o top/lib/libwhere.so.1
$CC -shared -fPIC -DWHERE='"other"' where.c -Wl,-soname,libwhere.so.1 -o other/libwhere.so.1
ln -s libwhere.so.1 top/lib/libwhere.so
$CC main.c -Ltop/lib -lwhere -Wl,-rpath,"\$ORIGIN/../lib" -o top/bin/default
$CC main.c -Ltop/lib -lwhere -Wl,-rpath,"\$ORIGIN/../lib",--disable-new-dtags -o top/bin/old
mv top moved
search_path() { tool readelf -d "$1" | sed -En 's/.*\((RPATH|RUNPATH)\).*\[(.*)\]/\1 \2/p'; }
for tags in default old; do
  show "$tags/search path" search_path "moved/bin/$tags"
  show "$tags/when moved" run "moved/bin/$tags"
  LD_LIBRARY_PATH=$PWD/other show "$tags/with LD_LIBRARY_PATH" run "moved/bin/$tags"
done
holds soname prints '^libwhere.so.1$' needed_by moved/bin/default
