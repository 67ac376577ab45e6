schema: 1
variables:
  ESSENTIAL_APART: []
  KEEPS_ATTRIBUTES: []
  STAND_INS: []
  SUITES: []
  DEBIAN_SCRIPT: ../configure-debian.sh
  FIRST_PACKAGES: [base-passwd, base-files, dpkg, libc6, perl-base, mawk, debconf]
  MERGED_USR_PACKAGES: [usrmerge, usr-is-merged]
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
