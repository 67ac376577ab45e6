#!/bin/bash
# Fails unless go.mod and go.sum name all that the project imports. It compiles nothing.
set -euo pipefail
PATH=/libexec/go/bin:$PATH
export GOTOOLCHAIN=local CGO_ENABLED=1
cd "/workspace/$PROJECT"
# Other errors may be about files that the release's command has yet to generate.
if go list -e -deps -f '{{with .Error}}{{.Err}}{{end}}' work >/tmp/said 2>&1; then
  own=$(go list -m | sed 's/^/provides package /')
  grep -E 'missing go.sum entry|no required module provides|cannot find module providing' /tmp/said | grep -vF "$own" || exit 0
else
  cat /tmp/said
  ! grep -q 'requires go >=' /tmp/said || { echo "error: the project needs a newer Go. Give the tool a 'version'." && false; }
fi
echo "error: ${PROJECT:+$PROJECT/}go.mod and go.sum do not fit the source." \
  "Run 'go mod tidy' there, and 'go mod vendor' if the project has its modules."
false
