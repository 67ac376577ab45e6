schema: 1
description: What becomes of a Python project. The planner runs build.py and test.py in the image
variables:
  # The planner sets these.
  PYTHON: []
  PROVIDED: []
  REQUIRED: []
  TOOLS: []
  WHEEL_MACHINE: "@CMAKE_PROCESSOR@"
choices:
  REQUIRED:
    setuptools-scm: &asks-git {READS_GIT: "true"}
    hatch-vcs: *asks-git
  # conda-forge builds for SSE3. The audit still holds the wheel to the CPU without it.
  QEMU_CPU:
    "qemu64,-pni,-cx16,-lahf-lm": {PYTHON_CPU: qemu64}
needs:
  - when: {REQUIRED: [maturin, setuptools-rust]}
    that: {TOOLS: rust}
    else: the project is built with Rust, and the toolchain has none
    remedy: "Add 'tools: [rust]'."
steps:
  builder: &in-python
    name: Python @PYTHON@ to build with
    script: python.sh
    files: [prepare.py, numpy-sizes.json]
    arguments: [prepare.py]
    root: [build-root, {use: collected, ships: true}]
  runtime:
    <<: *in-python
    name: Python @PYTHON@ to test on
    environment: {TARGET: "@TRIPLE@", PYTHON_CPU: "@PYTHON_CPU@"}
  headers:
    name: headers of Python @PYTHON@
    builtin: select
    root: [collected]
    parameters: {include: ["include/python3*", "lib/python3*/_sysconfigdata__linux*.py"]}
  repair:
    <<: *in-python
    name: repair the wheel for Python @PYTHON@
    files: [repair.py]
    arguments: [repair.py, "@PROVIDED@"]
    environment: {TARGET: "@TRIPLE@", MULTIARCH: "@MULTIARCH@"}
  pack:
    <<: *in-python
    name: pack the wheel for Python @PYTHON@
    files: [pack.py]
    arguments: [pack.py]
