schema: 1
name: centos7-aarch64-native
description: CentOS 7 on 64-bit ARM, with compilers that run there
extends: [centos7-aarch64.yaml, common/native-image.yaml]
host: aarch64-unknown-linux-gnu
