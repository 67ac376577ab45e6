# Follows a cross toolchain's spec. Package scripts are slow under emulation, so the image is
# a minimal system with make, and its only compiler is the toolchain's.
schema: 1
rootfs:
  packages: [make]
image:
  env: null
