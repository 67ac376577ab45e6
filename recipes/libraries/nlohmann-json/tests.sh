# shellcheck shell=bash
# Only some of the tests run. The others need data that the source lacks, or take minutes to compile.
cd tests/src || exit
echo '#define TEST_DATA_DIRECTORY ""' >test_data.hpp
compile() { "$CXX" -w -I. -I../thirdparty/{doctest,fifo_map} -c "$1.cpp"; }
for_each compile unit unit-{capacity,constructor2,deserialization,json_pointer,merge_patch,modifiers,serialization}
"$CXX" ./*.o -o /tmp/tests
$RUN /tmp/tests
