# shellcheck shell=bash
"$CC" -w -O1 -I=/usr/include/solv tools/testsolv.c -lsolvext -o /tmp/testsolv
bash test/runtestcases.sh /tmp/testsolv test/testcases
