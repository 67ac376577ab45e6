schema: 1
name: centos7-aarch64-native-prebuilt
description: CentOS 7 on 64-bit ARM, with compilers that run there and none to build
extends: [centos7-aarch64-prebuilt.yaml, common/native-image.yaml]
host: aarch64-unknown-linux-gnu
