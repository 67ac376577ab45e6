# shellcheck shell=bash
# Only some of the tests are built, as the others take minutes to compile.
mkdir /tmp/catch && cp -r /usr/include/catch2 /tmp/catch
cd tests || exit
compile() { "$CXX" -w -I/tmp/catch -c "$1.cpp"; }
for_each compile main {Simple,Creation,Subcommand,Help,Set,TrueFalse}Test
"$CXX" ./*.o -o /tmp/tests
$RUN /tmp/tests
