schema: 1
description: How a root filesystem's packages are configured, and its commands run
variables:
  DEBIAN_SCRIPT: configure-debian.sh
  # Each of these creates something that later packages' scripts take for granted: users, folders, awk.
  FIRST_PACKAGES: [base-passwd, base-files, dpkg, libc6, perl-base, mawk, debconf]
  MERGED_USR_PACKAGES: [usrmerge, usr-is-merged]
  # The essential packages get a step of their own, which a changed list of packages can reuse.
  ESSENTIAL_APART: "yes"
  KEEPS_ATTRIBUTES: "yes"
  # Files that the scripts of base-passwd and ca-certificates would create, for roots where scripts do not run. Each
  # entry is PATH=the files that it is made from.
  STAND_INS:
    - etc/passwd=usr/share/base-passwd/passwd.master
    - etc/group=usr/share/base-passwd/group.master
    - etc/ssl/certs/ca-certificates.crt=usr/share/ca-certificates/*/*.crt
  # What the SBOM calls a system that has no os-release.
  SUITES: [wheezy debian 7, jessie debian 8, stretch debian 9, buster debian 10, bullseye debian 11,
           bookworm debian 12, trixie debian 13, forky debian 14]
  # Logs, caches and backups that hold a time, an inode number or random data.
  VOLATILE_FILES:
    - var/log/dpkg.log
    - var/log/alternatives.log
    - var/log/apt/**
    - var/cache/ldconfig/aux-cache
    - var/cache/debconf/*-old
    - var/lib/dpkg/*-old
    - var/lib/dbus/machine-id
    - etc/machine-id
    - etc/ssh/ssh_host_*
