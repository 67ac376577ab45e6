# glibc's own libraries. Their versions follow from glibc's own.
libraries:
  libanl.so.1: []
  libc.so.6: []
  libdl.so.2: []
  libm.so.6: []
  libmvec.so.1: []
  libpthread.so.0: []
  libresolv.so.2: []
  librt.so.1: []
  libutil.so.1: []
# Those that came later, and only to some machines.
since:
  libmvec.so.1: {x86_64: 2.22, aarch64: 2.38}
