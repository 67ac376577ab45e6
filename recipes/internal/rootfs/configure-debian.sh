#!/bin/sh
# Runs inside a base image, or a root that holds Debian's essential packages, if only unpacked, and installs
# packages for real. /run/rootsmith/stages has a line of package files for each round.
set -eu
export DEBIAN_FRONTEND=noninteractive DEBCONF_NONINTERACTIVE_SEEN=true PYTHONHASHSEED=0 PERL_HASH_SEED=0

mkdir -p /var/lib/dpkg/info /var/lib/dpkg/updates /usr/sbin
touch /var/lib/dpkg/status /var/lib/dpkg/available
# No package may start its service. A base image may have a rule of its own.
[ ! -e /usr/sbin/policy-rc.d ] || mv /usr/sbin/policy-rc.d /usr/sbin/policy-rc.d.kept
printf '#!/bin/sh\nexit 101\n' >/usr/sbin/policy-rc.d
chmod 755 /usr/sbin/policy-rc.d

cd /run/rootsmith
while read -r force packages; do
  # shellcheck disable=SC2086 # The names are numbers that rootsmith chose.
  dpkg --force-unsafe-io --force-confold "$force" --install $packages </dev/null
done <stages
dpkg --configure --pending

rm /usr/sbin/policy-rc.d
[ ! -e /usr/sbin/policy-rc.d.kept ] || mv /usr/sbin/policy-rc.d.kept /usr/sbin/policy-rc.d
