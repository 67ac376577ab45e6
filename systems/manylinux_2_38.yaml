schema: 1
description: Python wheels for glibc 2.38
source: The policy of auditwheel 6.8
extends: manylinux_2_37
glibc: 2.38
