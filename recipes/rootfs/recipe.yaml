schema: 1
description: How a root filesystem's packages are configured, and its commands run
variables:
  DEBIAN_SCRIPT: configure-debian.sh
  # Each of these makes what the scripts of the next take for granted: users, folders, awk.
  FIRST_PACKAGES: [base-passwd, base-files, dpkg, libc6, perl-base, mawk, debconf]
  MERGED_USR_PACKAGES: [usrmerge, usr-is-merged]
  # Logs, caches and backups that hold a time, an inode number or chance.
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
