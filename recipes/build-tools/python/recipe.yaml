schema: 1
description: conda-forge's CPython for the build machine, with the packages that a project's wheels need
variables: {PYTHON: [], PYTHON_TAG: [], PACKAGES: [], NAME: python}
packages:
  repositories: [{type: conda, mirror: conda-forge}]
  # The python_abi package rules out the free-threaded build.
  packages: [python=@PYTHON@, "python_abi=@PYTHON@=*_@PYTHON_TAG@", "@PACKAGES@"]
  exclude: [man, share/doc, share/info, share/man, share/terminfo, lib/terminfo, "lib/python3*/test"]
  prefix: /opt/python
steps:
  install:
    name: packages of @NAME@
    root: [packages]
