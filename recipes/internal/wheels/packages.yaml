# How a Python project's requirements become conda-forge's packages.

# What PEP 517 gives a project that names none.
default:
  back_end: setuptools.build_meta:__legacy__
  requires: [setuptools>=40.8, wheel]
# Besides the project's own.
to_build: [packaging, patchelf]
to_install: [pip]
to_test: [pytest]
# The targets that conda-forge has CPython for.
prebuilt_for: {CONDA: [linux-64, linux-aarch64, linux-ppc64le], LIBC: glibc, GLIBC: ">=2.17"}
markers:
  python_version: "@PYTHON@"
  python_full_version: "@PYTHON@.99"
  implementation_version: "@PYTHON@.99"
  implementation_name: cpython
  platform_python_implementation: CPython
  os_name: posix
  sys_platform: linux
  platform_system: Linux
  platform_machine: "@WHEEL_MACHINE@"
  platform_release: ""
  platform_version: ""
  extra: ""
# Where conda-forge's name is not PyPI's.
conda_names:
  build: python-build
  fastjsonschema: python-fastjsonschema
  jupyter-client: jupyter_client
  jupyter-core: jupyter_core
  matplotlib: matplotlib-base
  msgpack: msgpack-python
  mypy-extensions: mypy_extensions
  pyproject-hooks: pyproject_hooks
  tables: pytables
  torch: pytorch
  tzdata: python-tzdata
  xxhash: python-xxhash
