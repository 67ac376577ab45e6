# What the audit knows of Apple's systems.

# The CPU type and subtype in the header of a Mach-O file.
machines:
  - {name: arm64, type: 0x100000c, subtypes: [0, 1]}
  - {name: arm64e, type: 0x100000c, subtypes: [2]}
  - {name: arm64_32, type: 0x200000c, subtypes: [1]}
  - {name: x86_64, type: 0x1000007, subtypes: [3]}
  - {name: x86_64h, type: 0x1000007, subtypes: [8]}
  - {name: i386, type: 7, subtypes: [3]}
  - {name: armv7, type: 12, subtypes: [9]}
  - {name: armv7s, type: 12, subtypes: [11]}
  - {name: armv7k, type: 12, subtypes: [12]}

# In the order of their numbers in LC_BUILD_VERSION, from 1.
platforms: [macos, ios, tvos, watchos, bridgeos, ios-macabi, ios-simulator, tvos-simulator, watchos-simulator,
            driverkit, xros, xros-simulator]

# The oldest CPU of a machine. The first row that fits counts. `on` has shell patterns for platforms, and `since`
# is a release of those. `features` spells a `cpu` that is no level.
cpus:
  - {machine: arm64, on: [macos, driverkit, "*-macabi", "*-simulator"], cpu: armv8.5-a+crypto+sha3+fp16}
  - {machine: arm64, on: [watchos, xros], cpu: armv8.3-a+crypto+fp16}
  - {machine: arm64, cpu: armv8-a+crypto}
  - {machine: arm64e, on: [macos, driverkit, "*-macabi", "*-simulator"], cpu: armv8.5-a+crypto+sha3+fp16}
  - {machine: arm64e, cpu: armv8.3-a+crypto+fp16}
  - {machine: arm64_32, cpu: armv8.3-a+crypto+fp16}
  - {machine: x86_64, on: [macos], since: "10.14", cpu: x86-64-v2}
  - {machine: x86_64, on: [driverkit, ios-macabi], cpu: x86-64-v2}
  - {machine: x86_64, on: [macos], since: "10.12", cpu: penryn, features: x86-64+sse4.1+cx16+sahf}
  - {machine: x86_64, cpu: core2, features: x86-64+ssse3+cx16+sahf}
  - {machine: x86_64h, cpu: x86-64-v3}
  - {machine: i386, on: [macos], since: "10.12", cpu: penryn, features: prescott+sse4.1}
  - {machine: i386, cpu: prescott}
  - {machine: armv7, cpu: armv7-a, fpu: neon}
  - {machine: armv7s, cpu: armv7ve, fpu: neon-vfpv4}
  - {machine: armv7k, cpu: armv7ve, fpu: neon-vfpv4}

# A machine came with these releases, so a compiler writes them where an older one is asked for.
first_releases:
  arm64: {macos: "11", ios-macabi: "14", ios-simulator: "14", tvos-simulator: "14", watchos-simulator: "7", driverkit: "20"}
  arm64e: {macos: "11", ios: "14", ios-macabi: "14", ios-simulator: "14"}
