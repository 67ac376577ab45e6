schema: 1
folders: [/lib64, /usr/lib64, /lib, /usr/lib]
libraries:
  libacl.so.1: []
  libbz2.so.1: []
  libcap.so.2: []
  libselinux.so.1: []
  libuuid.so.1: []
