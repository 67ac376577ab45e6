# Leaves out manuals and translations. The licences in usr/share/doc/*/copyright stay.
schema: 1
rootfs:
  exclude:
    - "usr/share/doc/*/[!c]*"
    - "usr/share/doc/*/c[!o]*"
    - "usr/share/doc/*/co[!p]*"
    - usr/share/info/*
    - usr/share/locale/*
    - usr/share/man/*/*
