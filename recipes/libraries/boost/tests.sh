# shellcheck shell=bash
# The tests of the compiled libraries that take no argument and need no other library, a few of each.
run() {
  local name=${1//\//-}
  "$CXX" -w -I"libs/${1%%/*}/test" -Ilibs/json/extra/include "libs/$1.cpp" -lboost_{filesystem,program_options} -pthread -o "/tmp/$name"
  (cd "$(mktemp -d)" && $RUN "/tmp/$name")
}
for_each run atomic/test/{atomicity,ordering,wait_fuzz} chrono/test/{clock/clock_pass,duration/arithmetic_pass} \
  container/test/{global_resource,monotonic_buffer_resource,unsynchronized_pool_resource}_test \
  filesystem/test/{convenience,path,path_unit,relative}_test \
  program_options/test/{cmdline,options_description,variable_map,exception}_test \
  thread/test/sync/{mutual_exclusion/mutex/lock_pass,futures/promise/get_future_pass,mutual_exclusion/once/call_once/call_once_pass}
"$CXX" -w -Ilibs/json/test libs/json/test/{main,parse,serialize,pointer}.cpp -lboost_json -o /tmp/json
$RUN /tmp/json
