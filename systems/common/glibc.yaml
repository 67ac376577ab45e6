# Every system with glibc has these. Their versions follow from glibc's own.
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
