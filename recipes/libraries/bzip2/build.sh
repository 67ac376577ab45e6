# shellcheck shell=bash
# Its makefile has no target that installs only the library.
folder=$DESTDIR/usr/$LIBDIR
make libbz2.a CC="$CC" AR="$AR" RANLIB="$RANLIB" CFLAGS="$CFLAGS -fPIC -D_FILE_OFFSET_BITS=64" "$@"
install -Dm644 -t "$DESTDIR/usr/include" bzlib.h
install -Dm644 -t "$folder" libbz2.a
# shellcheck disable=SC2086
"$CC" $LDFLAGS -shared -Wl,-soname,libbz2.so.1.0 ./*.o -o "$folder/libbz2.so.1.0"
ln -s libbz2.so.1.0 "$folder/libbz2.so"
