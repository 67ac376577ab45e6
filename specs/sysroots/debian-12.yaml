description: Debian 12
extends: common/distribution-sysroot.yaml
sysroot:
  repositories:
    - {type: deb, mirror: debian, suite: bookworm, keyring: common/keys/debian-12.gpg}
  packages: [libc6, libc6-dev, libcrypt1, libcrypt-dev, linux-libc-dev]
  # glibc unwinds threads with it.
  recommended: [libgcc-s1]
  # libc6-dev may bring in libraries that need more than a derived glibc has.
  dependencies: @IS_REAL@
