# What to change in a wheel that fails the audit, by the rule.
cpu: &cpu >-
  A wheel's tag promises the oldest CPU. Take -march=, -C target-cpu= and their kin out of the build's flags, and do not raise
  target.cpu. List code that is chosen at run time under wheels.allow_functions or wheels.allow_files.
cpu-attribute: *cpu
glibc: &prebuilt Compile that file with $CC, and not with gcc or elsewhere. If it has to stay, choose a newer target.
version: *prebuilt
symbol: *prebuilt
kernel: *prebuilt
machine: &foreign Compile that file with $CC or $CXX, or keep it out of the wheel.
loader: *foreign
libc: *foreign
float-abi: *foreign
library: >-
  List that library under 'libraries', or have the project install it into the wheel. An extension must not link
  libpython.
page-size: Take -z max-page-size out of the linker's flags.
exec-stack: Link with -Wl,-z,noexecstack.
