schema: 1
description: Python wheels for glibc 2.5
source: The policy of auditwheel
aliases: [manylinux_2_5]
policy: true
glibc: 2.5
architectures:
  i686: {}
  x86_64: {}
libraries:
  libstdc++.so.6: [GLIBCXX_3.4.8, CXXABI_1.3.1]
  libgcc_s.so.1: [GCC_4.2.0]
  libz.so.1: [ZLIB_0]
  libatomic.so.1: [LIBATOMIC_0]
  libGL.so.1: []
  libICE.so.6: []
  libSM.so.6: []
  libX11.so.6: []
  libXext.so.6: []
  libXrender.so.1: []
  libglib-2.0.so.0: []
  libgobject-2.0.so.0: []
  libgthread-2.0.so.0: []
  libnsl.so.1: []
