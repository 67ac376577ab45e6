schema: 1
folders: [/usr/local/lib/@MULTIARCH@, /lib/@MULTIARCH@, /usr/lib/@MULTIARCH@, /usr/local/lib, /lib, /usr/lib]
libraries:
  libacl.so.1: []
  libbz2.so.1.0: []
  liblzma.so.5: []
  libnsl.so.1: []
  libselinux.so.1: []
  libuuid.so.1: []
