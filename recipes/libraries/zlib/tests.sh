# shellcheck shell=bash
for name in example infcover minigzip; do "$CC" -O2 -idirafter . "test/$name.c" -lz -o $name; done
echo 'hello world' | $RUN ./minigzip | $RUN ./minigzip -d | grep -x 'hello world'
$RUN ./example
$RUN ./infcover
