schema: 1
description: Alpine Linux 3.13 to 3.16
source: The libraries that apk needs. No list of its image was at hand
aliases: [alpine3.14, alpine3.15, alpine3.16]
extends: alpine3.12
musl: 1.2.2
kernel: 5.10
