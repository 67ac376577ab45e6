schema: 1
description: Python wheels for glibc 2.28
source: The policy of auditwheel 6.8
extends: manylinux_2_27
glibc: 2.28
