description: Debian 12's packages for cross compilers
extends: common/distribution-sysroot.yaml
sysroot:
  repositories:
    - {type: deb, mirror: debian, suite: bookworm, keyring: common/keys/debian-12.gpg, cross: true}
  packages: [libc6-dev-@DEBIAN@-cross, libgcc-s1-@DEBIAN@-cross]
