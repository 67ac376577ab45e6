schema: 1
description: The bzip2 format
extends: library
licence: bzip2-1.0.6
cpe: bzip:bzip2
versions:
  1.0.8:
    source: {mirror: debian, path: pool/main/b/bzip2/bzip2_1.0.8.orig.tar.gz,
             sha256: ab5a03176ee106d3f0fa90e381da478ddae405918153cca248e682cd0c4a2269}
library:
  build: script
  links: [bz2]
  script: build.sh
  proof: proof.c
