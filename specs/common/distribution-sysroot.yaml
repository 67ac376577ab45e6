# Leaves out of a distribution's packages what no compiler or linker reads.
schema: 1
sysroot:
  exclude:
    - bin
    - sbin
    - usr/bin
    - usr/sbin
    - usr/libexec
    - usr/lib/locale
    - usr/share/doc
    - usr/share/i18n
    - usr/share/info
    - usr/share/lintian
    - usr/share/locale
    - usr/share/man
    - usr/share/zoneinfo
