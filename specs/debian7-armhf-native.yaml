schema: 1
name: debian7-armhf-native
description: Debian 7 on ARMv7, with compilers that run there
extends: [debian7-armhf.yaml, common/native-image.yaml]
host: armv7l-unknown-linux-gnueabihf
rootfs:
  repositories:
    - {type: deb, mirror: debian-archive, suite: wheezy, keyring: common/keys/debian-7.gpg, archived: true}
