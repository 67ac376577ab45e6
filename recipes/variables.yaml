# Every variable that passes between rootsmith and recipes, by who gives it: its type, and what it is.
# The types are word (exactly one), optional (at most one), list, and flag ("true" or no word).
the spec's target:
  ARCHITECTURE: word, the machine, as its file in targets/ is named
  LIBC: word, the libc's recipe
  TRIPLE: word, the GNU triple, with four parts
  TRIPLE_WITHOUT_VENDOR: word, that, less the word unknown
  CPU: word, target.cpu
  CPU_LEVEL: word, that, without its features
  CPU_FEATURES: list, what follows each + in it
  FPU: optional, target.fpu
  OLDEST_CPU: word, the machine's oldest level
  DEFAULT_FPU: optional, the machine's first FPU
  RAISED_CPU: optional, the CPU, unless it is the oldest
  RAISED_FPU: optional, the FPU, unless it is the default
  GLIBC: optional, target.glibc
  LACKS_IFUNC: flag, whether that glibc is too old for indirect functions
  LOADER: word, the path of the dynamic loader
  DEBIAN: optional, Debian's name for the machine
  MULTIARCH: word, Debian's folder for its libraries
  CONDA: optional, conda's platform
  OCI: word, the architecture of an image's platform
  OCI_VARIANT: optional, the variant of that platform
  ELF_MACHINE: list, the two bytes of e_machine, in hex
  ENDIAN: word, little or big
  QEMU: word, as in qemu-NAME
  QEMU_CPU: word, QEMU's model for the CPU
  RUST_WORD: word, RUST_TRIPLE with underscores for hyphens
  CARGO_TRIPLE: word, that in upper case
the spec:
  BUILD: word, the builder's triple for configure
  BUILD_CONDA: optional, conda's platform for the builder
  HOST: word, the triple for configure's --host
  HOST_COMPILER: optional, the prefix of the tools in host-compiler, if it has any
  HOST_TRIPLE: word, the spec's host
  HOST_KIND: word, cross or native
  MACHINE_KIND: word, same if the target's e_machine is the host's, else foreign
  GLIBC_KIND: word, real or derived
  OLDEST_KERNEL: optional, the oldest Linux among target.systems
  HARDENED: flag, target.hardening
  EMULATED: list, the QEMUs that the spec needs
  BINFMT_MAGIC: word, the bytes by which the kernel knows a target program
  BINFMT_MASK: word, the bits of those that count
  ENTRY_MARK: optional, where in a page a program's entry point lies, on the host's own kind of machine
the spec's entry for the recipe:
  VERSION: optional, the whole version
  MAJOR: optional, its first number
  CONFIGURE: list, the entry's configure
  BESIDE: word, the family of the default compiler before it, or nothing, if the recipe has the key beside
  SECTIONS: list, the keys of the spec, for conditions
  GIVEN: list, the keys of the entry that have a value, for conditions
the file of a target or of a libc:
  BUILD_GCC: optional, the version of conda-forge's GCC that compiles tools, which makes the machine a builder
  PREBUILT_GCC: list, the target's prebuilt_gcc
  FIRST_CLANG: optional, the target's glibc.clang
  FIRST_GCC: optional, the GCC from source that a name picks, if not the newest
  CLANG_UNFIT: optional, why Clang cannot serve the machine
  LIBC_LACKS: list, the features of GCC that the libc cannot have
  RUST_TRIPLE: word, Rust's name for the target, which a compiler needs
  CMAKE_PROCESSOR: word, CMake's name for the machine
  MESON_FAMILY: word, Meson's
  BAZEL_CPU: word, Bazel's
  CONAN_ARCH: word, Conan's
  BAZEL_PLATFORMS: word, a version of Bazel's module platforms that has BAZEL_CPU
  CONDA_TRIPLE: word, the triple of conda-forge's compilers
  KERNEL_ARCH: word, Linux's folder for the machine
  LLVM_BACKEND: word, LLVM's back end
  COMPILER_RT_MACHINE: optional, compiler-rt's name for the machine, if it has another
  CPU_OPTION: word, arch or cpu, for -march or -mcpu
  CLANG_CPU: list, Clang's flags for the CPU
  GCC_FPU: list, arguments for GCC's configure on floating point
  GCC_GLIBC_STEPS: list, the versions of glibc at which GCC's own programs change
  PREBUILT_PIC_FORTRAN: list, the prebuilt Fortran archives that fit in a shared library
  CROSS_TRIPLE: word, the prefix of Debian's cross compiler, if it is not MULTIARCH
  CROSS_PACKAGE: word, the end of its package's name, if it is not that prefix
  GLIBC_CPU: list, the flags for the CPU that glibc is built with
  GLIBC_BUILT_BY: word, debian-12, debian-13, or own-helpers if Debian's libgcc is too new for the machine
  FLOAT128_FLAGS: list, the flags for LLVM's missing comparisons of 128-bit floats
  OPENMP_FLAGS: list, more flags for LLVM's OpenMP
  LACKS_SANITIZERS: optional, true if LLVM's sanitizers do not build for the target
  SANITIZER_FLAGS: list, more flags for LLVM's sanitizers
  CONTROL_FLOW_FLAGS: list, the flags that mark control flow
  PORT_LINK_FLAGS: list, flags for every link
  NEWER_RUNTIMES: list, patterns for the runtime libraries that may exceed the oldest CPU
a compiler, to toolchain and trial:
  C_DRIVER: word, its C compiler, after the triple
  CXX_DRIVER: word, its C++ compiler, after the triple
  CXX: optional, the C++ compiler's whole name, if it has one
  FC: optional, the Fortran compiler's
  BINUTILS: word, the prefix of ar, nm, ranlib and strip
  CXX_LIBRARY: word, its C++ library, as -l names it
  CXX_LIBRARY_FLAG: optional, the flag that chooses that
  CONAN_CXX_LIBRARY: word, Conan's name for that
  LANGUAGES: list, its languages
  RUNTIMES: word, shared if programs link its runtimes as shared libraries
  CHECKS: list, the trial's checks that must pass
  REPORTED_CHECKS: list, those that the manifest reports
  OF_WHICH: optional, the end of its trial's name
a toolchain's plan:
  FAMILY: optional, the end of the names of a compiler's files, such as -clang, if it is not the default
  ASSIGNMENTS: word, the environment, as a shell's assignments
  EXPORTS: word, the same as lines of export
  PLACE: word, where an image has the toolchain
  PATH_PREFIX: word, its folders for PATH there
a library's entry:
  NAME: optional, the library's name, or for a release the spec's
  SYSTEM: word, its build system
  SUBDIRECTORY: optional, the folder of the source that holds the project
  FLAGS: list, the arguments for its build system
  PACKAGES: list, conda's packages
  COMPILER: word, the family of its compiler
  LINKAGE: optional, static or shared, for one of the catalogue
  LINKS: list, its names for -l
  LINKS_WITH: list, those of the libraries that it needs
  MARKED_HEADERS: list, patterns for its headers that hold code
a Debian source package:
  PACKAGE: optional, its name and version, or for a release the package's name
  EXCLUDED: list, patterns for the paths that were not unpacked
  LEFT_OUT: list, the patches to leave out
  MUST_EXIST: flag, whether each of those must be in the series
a release:
  WHAT: word, what the runtimes are for
  BUNDLE: flag, release.bundle
  SPLIT_DEBUG: flag, release.split_debug
  SHARED_RUNTIMES: flag, whether the compiler's runtimes are shared
  OWN_RUNTIMES: list, patterns for the runtimes that no system has
  PROVIDED: list, patterns for the libraries that customers have
  PRIVATE_FOLDER: optional, the package's own folder under lib
  LIBRARY_PATH: list, release.library_path
  PART: word, main or debug
  RELEASE: optional, its name with its version
  PACKAGE_VERSION: optional, the version, as dpkg and rpm order it
  DEBIAN_MACHINE: optional, dpkg's name for its machine
  RPM_MACHINE: optional, rpm's
  SUMMARY: optional, release.summary
  LICENCE: optional, release.licence
  MAINTAINER: optional, release.maintainer
  HOMEPAGE: optional, release.homepage
wheels:
  PYTHON: optional, the version of Python, such as 3.13
  PYTHON_TAG: word, that, as cp313
  REQUIRED: list, conda's names for what the project's build requires
  TOOLS: list, the recipes in the toolchain
a target's name:
  SYSROOT_GLIBC: word, the glibc of the sysroot that it picked, for specs/sysroots
  IS_REAL: word, true, or false if the floor is derived from that
  NEEDED: optional, the version of the recipe that a compiler's version needs, for recipes/compilers/names.yaml
