schema: 1
description: As llvm, for an ARM with no atomic instructions
extends: llvm
section: llvm
patches+: [{file: ../../../patches/llvm/kernel-atomics.patch}]
