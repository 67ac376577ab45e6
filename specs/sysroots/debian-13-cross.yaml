description: Debian 13's packages for cross compilers
extends: common/distribution-sysroot.yaml
sysroot:
  repositories:
    - {type: deb, mirror: debian, suite: trixie, keyring: common/keys/debian-13.gpg, cross: true}
  packages: [libc6-dev-@DEBIAN@-cross, libgcc-s1-@DEBIAN@-cross]
