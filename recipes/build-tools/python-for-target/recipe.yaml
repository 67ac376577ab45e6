schema: 1
description: conda-forge's CPython for the target, on which wheels are tested
extends: python
packages: {for_target: true}
