# What to change in a release that fails the audit, by the rule.
cpu: &cpu >-
  Take -march=, -mcpu=, -C target-cpu=, GOAMD64 and their kin out of the build's flags, or raise target.cpu. List code that is chosen at run
  time under release.allow_functions or release.allow_files.
cpu-attribute: *cpu
glibc: &prebuilt Compile that file with $CC, and not with gcc or elsewhere. If it has to stay, choose a newer target.
version: *prebuilt
symbol: *prebuilt
kernel: *prebuilt
machine: &foreign Compile that file with $CC or $CXX, or leave it out of release.collect.
loader: *foreign
libc: *foreign
float-abi: *foreign
library: >-
  Set release.bundle to ship the library. If customers install it, name it under target.installed. If your own
  script finds it, name its folder under release.library_path.
run-path: >-
  Set release.bundle, which drops a run path into the build. Or link with -Wl,-rpath,'$ORIGIN/../lib', which for
  CMake is -DCMAKE_INSTALL_RPATH.
page-size: Take -z max-page-size out of the linker's flags.
exec-stack: Link with -Wl,-z,noexecstack.
unreadable: Leave that file out of release.collect, or have the command write it whole.
