schema: 1
description: conda-forge's Go, with cgo on the toolchain's compiler
provides: tool
licence: BSD-3-Clause
linked: [go]
options:
  projects: {type: words, help: The folders of the source whose go.sum counts; the outermost by default}
beside: {C_DRIVER: []}
needs:
  - {that: {C_DRIVER: "*"}, else: cgo needs a C compiler, remedy: "Add a 'gcc' or an 'llvm' section."}
  - {that: {HOST_KIND: cross}, else: there is no Go that runs on @HOST_TRIPLE@, remedy: Remove 'host'.}
  - {that: {VERSION: ">=1.25"}, at: version, else: Go @VERSION@ is too old for the check of go.sum, remedy: Choose 1.25 or later.}
  - when: {OLDEST_KERNEL: "*"}
    that: {OLDEST_KERNEL: ">=3.2"}
    else: Go's programs need Linux 3.2, and one of target.systems has @OLDEST_KERNEL@
    remedy: Choose a newer system.
  - {that: {UNFIT: []}, at: target.cpu, else: "Go cannot serve this target, as @UNFIT@", remedy: "@REMEDY@"}
installs: [.install, .scripts]
adds:
  environment: {GOTOOLCHAIN: local}
  checks: [trial]
  dependencies: {format: go, projects: ["@PROJECTS@"], check: lock}
versions:
  1.26.3: {}
packages:
  repositories: [{type: conda, mirror: conda-forge}]
  packages: [go=@VERSION@]
  dependencies: false
  include: [go/bin, go/lib, go/pkg, go/src, go/go.env, go/VERSION, go/LICENSE, go/PATENTS]
  # These hold programs and objects for every system.
  exclude: ["**/testdata", "**/*.syso", "**/*_test.go"]
choices:
  BUILD_CONDA:
    linux-64: {GO_HOST: linux_amd64}
    linux-aarch64: {GO_HOST: linux_arm64}
  CPU_LEVEL:
    z196: &old-s390x {UNFIT: its programs need a z13, REMEDY: "Set 'target: {cpu: z13}'."}
    zEC12: *old-s390x
  ARCHITECTURE:
    ppc64: {UNFIT: it has no cgo there, REMEDY: Choose ppc64le.}

steps:
  install:
    name: Go
    root:
      - {use: packages, from: go, at: libexec/go}
      - {use: packages, from: go/pkg/tool/@GO_HOST@/link, at: libexec/go/pkg/tool/@GO_HOST@/own/link}
  scripts:
    name: scripts before Go
    write:
      - {path: bin/go, template: go.sh, executable: true}
      - {path: bin/gofmt, link: ../libexec/go/bin/gofmt}
      - {path: libexec/go/pkg/tool/@GO_HOST@/link, template: link.sh, executable: true}
  licences:
    name: licence of Go
    builtin: select
    root: [{use: packages, from: go}]
    parameters: {include: [LICENSE, PATENTS]}
  trial:
    name: trial of Go
    script: trial.sh
    files: [trial.go]
    root: [build-root, {use: toolchain, at: opt/moved}]
  lock:
    name: check of go.sum
    script: check-lock.sh
    root: [build-root, .install, collected]
    environment: {GOARCH: "@OCI@"}
