schema: 1
description: What writes a .deb, an .rpm and a zip file, laid over the build root
extends: build-tools
packages:
  packages: [dpkg, libarchive-tools, pigz, rpm, zip]
steps:
  install: {name: tools for packages}
