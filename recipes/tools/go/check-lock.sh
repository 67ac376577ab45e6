#!/bin/bash
# Fails unless go.mod and go.sum name all that the project imports. It compiles nothing.
set -euo pipefail
PATH=/libexec/go/bin:$PATH
export GOTOOLCHAIN=local CGO_ENABLED=1
cd "/workspace/$PROJECT"
fail() { cat /tmp/faults && echo "error: $*" && exit 1; }

# Only errors about missing modules count. Others may be about files that the release's command has yet to generate.
if go list -e -deps -f '{{with .Error}}{{.Err}}{{end}}' work >/tmp/said 2>&1; then
  own=$(go list -m | sed 's/^/provides package /')
  grep -E 'missing go.sum entry|no required module provides|cannot find module providing|replacement directory' /tmp/said |
    grep -vF "$own" >/tmp/faults || exit 0
else
  mv /tmp/said /tmp/faults
fi
! grep -q 'requires go >=' /tmp/faults || fail "the project needs a newer Go. Give the tool a 'version'."
! grep -qE 'replacement directory|go.mod: no such file' /tmp/faults ||
  fail "a module that is named by its path is not in the source. Set 'source' to a folder that has it too."
fail "${PROJECT:+$PROJECT/}go.mod and go.sum do not fit the source." \
  "Run 'go mod tidy' there, and 'go mod vendor' if the project has its modules."
