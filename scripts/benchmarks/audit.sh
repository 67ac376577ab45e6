#!/bin/bash
# Audits a whole amd64 root filesystem, and runs readelf -V and objdump -d over the same files.
# AUDIT_ROOTFS names a folder to use; the default is a small Debian 12 that rootsmith unpacks.
# shellcheck source=scripts/benchmarks/common.bash
source scripts/benchmarks/common.bash

rootfs=$(cd "$project" && realpath -m "${AUDIT_ROOTFS:-$work/root}")
if [[ -z ${AUDIT_ROOTFS:-} ]]; then
  write_debian_spec 'apt, curl, e2fsprogs, make, openssl, python3-minimal, xz-utils, zstd'
  "$ROOTSMITH" build debian.yaml --only rootfs >&2
  mkdir "$rootfs"
  tar -xf out/debian-rootfs.tar.zst -C "$rootfs"
fi

# Exit status 1 only means that the audit found something, so it does not fail the benchmark.
audit() { echo "$(printf '%q ' "$ROOTSMITH" audit --target x86_64 --glibc 2.36 "$@" "$rootfs") || [[ \$? == 1 ]]"; }

eval "$(audit --json)" | jq --join-output '[.files[].path] | unique[] + "\u0000"' >files
xargs -0 stat -c %s <files | awk '{size += $1} END {printf "%d files, %.0f MB\n", NR, size / 1e6}'
baseline 'readelf -V, objdump -d' '{ xargs -0 readelf -V <../files; xargs -0 objdump -d <../files; } >/dev/null'
row 'rootsmith audit -j 1' "$(audit -j 1)"
row 'rootsmith audit' "$(audit)"
