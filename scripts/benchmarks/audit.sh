#!/bin/bash
# Audits a whole amd64 root filesystem, and runs readelf -V and objdump -d over the same files.
# AUDIT_ROOTFS names a folder to use; the default is a small Debian 12 that rootsmith unpacks.
set -euo pipefail
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT

rootfs=${AUDIT_ROOTFS:-$work/root}
if [[ -z ${AUDIT_ROOTFS:-} ]]; then
  cp specs/common/keys/debian-12.gpg "$work"
  cat >"$work/bench.yaml" <<'SPEC'
schema: 1
name: bench
rootfs:
  repositories:
    - {type: deb, mirror: debian, suite: bookworm, keyring: debian-12.gpg}
  configure: false
  essential: true
  packages: [apt, curl, e2fsprogs, make, openssl, python3-minimal, xz-utils, zstd]
SPEC
  "$ROOTSMITH" build "$work/bench.yaml" --only rootfs -o "$work" >&2
  mkdir "$rootfs"
  tar -xf "$work/bench-rootfs.tar.zst" -C "$rootfs"
fi

# Exit status 1 is a finding, and no failure of the benchmark.
audit() { "$ROOTSMITH" audit --target x86_64 --glibc 2.36 "$@" "$rootfs" || [[ $? == 1 ]]; }
binutils() {
  xargs -0 readelf -V <"$work/files"
  xargs -0 objdump -d <"$work/files"
}

# Prints the wall time and the CPU time of the fastest of three runs.
measure() {
  local TIMEFORMAT='%R %U %S'
  for _ in 1 2 3; do { time "$@" >/dev/null 2>&1; } 2>&1; done | sort -n | awk 'NR == 1 {print $1, $2 + $3}'
}

audit --json | jq --join-output '[.files[].path] | unique[] + "\u0000"' >"$work/files"
xargs -0 stat -c %s <"$work/files" | awk '{size += $1} END {printf "%d files, %.0f MB\n", NR, size / 1e6}'
{
  echo "$(measure binutils) readelf -V, objdump -d"
  echo "$(measure audit -j 1) rootsmith audit -j 1"
  echo "$(measure audit) rootsmith audit"
} | awk 'NR == 1 {wall = $1; cpu = $2}
  {printf "%7.2f s wall (%5.1fx) %7.2f s CPU (%5.1fx) ", $1, wall / $1, $2, cpu / $2; $1 = $2 = ""; print}'
