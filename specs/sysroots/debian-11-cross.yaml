description: Debian 11's packages for cross compilers
extends: common/distribution-sysroot.yaml
sysroot:
  repositories:
    - {type: deb, mirror: debian, suite: bullseye, keyring: common/keys/debian-11.gpg, cross: true}
  packages: [libc6-dev-@DEBIAN@-cross, libgcc-s1-@DEBIAN@-cross]
