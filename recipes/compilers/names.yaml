# The compilers that a target's name can pick. The first is the default, and the first that fits --compiler wins.
#   recipe    the one whose versions are on offer, unless `versions` lists them
#   when      a condition, as in a recipe
#   needed    the recipe whose version @NEEDED@ is
#   spec      what the name then stands for
defaults: {PREBUILT_GCC: [], FIRST_CLANG: [], FIRST_GCC: [], CLANG_UNFIT: []}
compilers:
  - family: gcc
    recipe: gcc-prebuilt
    versions: ["@PREBUILT_GCC@"]
    newest_first: true
    when: {GLIBC: ">=2.17"}
    spec: {description: prebuilt GCC @VERSION@, gcc: {provider: prebuilt, version: "@VERSION@"}}
  - &clang
    family: clang
    recipe: llvm
    versions: ["@FIRST_CLANG@"]
    when: {CLANG_UNFIT: []}
    spec: {description: Clang @VERSION@, llvm: {version: "@VERSION@"}}
  # The oldest version comes first, as it is the smallest download and the quickest to build.
  - {<<: *clang, versions: null}
  - &gcc
    family: gcc
    recipe: gcc
    versions: ["@FIRST_GCC@"]
    newest_first: true
    needed: binutils
    when: {LACKS_IFUNC: []}
    spec: &from-source
      description: GCC @VERSION@ from source
      extends: [common/gcc-14.yaml]
      binutils: {version: "@NEEDED@", configure+: [--disable-gold]}
      gcc: {version: "@VERSION@", languages: [c, c++, lto]}
  - {<<: *gcc, versions: null}
  - <<: *gcc
    versions: null
    when: {LACKS_IFUNC: "true"}
    spec: {<<: *from-source, gcc: {version: "@VERSION@", languages: [c, c++, lto], without: [ifunc]}}
