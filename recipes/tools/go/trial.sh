#!/bin/bash
# Builds a program with cgo as a user would, and runs it on the untouched sysroot and the oldest CPU.
set -eo pipefail
# shellcheck source=/dev/null
source /opt/moved/activate
go build -o trial /recipe/trial.go
[[ $(LD_BIND_NOW=1 timeout --verbose 300 "${host_alias:?}-run" ./trial 2>&1) == ok ]]
