# shellcheck shell=bash
# Shared by the benchmarks. Each works in a temporary folder.
set -euo pipefail
export project=$PWD
work=$(mktemp -d)
trap 'jobs -p | xargs -r kill; chmod -R u+w "$work"; rm -rf "$work"' EXIT
cd "$work"

# Prints the whole machine's CPU time in ticks, because a sandbox's processes do not count among a command's children.
cpu_time() { awk '{print $2 + $3 + $4 + $7 + $8; exit}' /proc/stat; }

# Prints the wall time, CPU time and peak kB of the fastest of RUNS runs of a shell command.
# The folder `run` is empty for each, and `kept` holds what the fastest left there.
# PREPARE is a command that runs there first, and is not timed.
measure() {
  local run before
  for run in $(seq "${RUNS:-3}"); do
    mkdir run
    (cd run && bash -euo pipefail -c "${PREPARE-}" >../log 2>&1) || { tail -20 log >&2 && return 1; }
    sync
    before=$(cpu_time)
    (cd run && command time -f '%e %M' -o ../usage bash -euo pipefail -c "$1" >../log 2>&1) ||
      { tail -20 log >&2 && return 1; }
    echo "$(<usage) $(($(cpu_time) - before)) $run" >>runs.txt
    mv run "run-$run"
  done
  read -r wall peak ticks run < <(sort -n runs.txt)
  rm -rf kept && mv "run-$run" kept && rm -rf runs.txt run-*
  awk "BEGIN {print $wall, $ticks / $(getconf CLK_TCK), $peak}"
}

# Measures a command, and prints it beside the last row that `baseline` printed.
row() {
  local figures
  figures=$(measure "$2")
  : "${beside:=$figures}"
  awk -v name="$1" '{printf "%8.2f s wall (%.3f) %8.2f s CPU (%.3f) %5d MB  %s\n", $1, $1 / $4, $2, $2 / $5, $3 / 1024, name}' \
    <<<"$figures $beside"
}

baseline() {
  beside=
  row "$@"
}

# Turns the folder `package` into the package pNUMBER in `debs`. A second argument is what it depends on.
pack_filler() {
  mkdir package/DEBIAN
  printf 'Package: p%d\nVersion: 1\nArchitecture: all\nDepends: %s\nMaintainer: none\nDescription: filler\n' \
    "$1" "${2-}" >package/DEBIAN/control
  dpkg-deb -Zzstd -z1 --build package debs >/dev/null
  rm -r package
}

# Serves a folder of .deb files as a flat repository on loopback, and sets `mirror` to its address.
serve_debs() {
  (cd "$1" && dpkg-scanpackages . >Packages 2>/dev/null)
  local port=$((20000 + RANDOM % 10000))
  busybox httpd -f -p "127.0.0.1:$port" -h "$1" &
  mirror=http://127.0.0.1:$port
  until busybox wget -qO /dev/null "$mirror/Packages" 2>/dev/null; do kill -0 $! && sleep 0.1 || return; done
}

# Writes NAME.yaml, which takes these packages from `mirror`. Any extra lines continue the rootfs section or follow it.
write_mirror_spec() {
  cat >"$1.yaml" <<SPEC
schema: 1
name: $1
rootfs:
  repositories: [{type: deb, url: "$mirror", suite: ./, trusted: true}]
  packages: [$2]
${3-}
SPEC
}

# Writes debian.yaml: Debian 12's Essential packages and these, unpacked.
write_debian_spec() {
  cat >debian.yaml <<SPEC
schema: 1
name: debian
rootfs:
  repositories: [{type: deb, mirror: debian, suite: bookworm, keyring: common/keys/debian-12.gpg}]
  configure: false
  essential: true
  packages: [$1]
SPEC
}
