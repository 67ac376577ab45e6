# What other tools call our machines. A name is put in lower case, and then goes through each row in turn.
#   from   a pattern, whose groups are $1 to $9
#   to     what the name becomes
#   cpu    the level that it means, and `fpu` likewise
spellings:
  # Docker, Go, wheels, conda, Node and .NET put the system first. Nix and some vendors name no libc.
  - {from: '^linux[/_-]musl[/_-](.+)$', to: $1-musl}
  - {from: '^linux[/_-](.+)$', to: $1}
  - {from: '^(armv[5-7][a-z]*)-linux$', to: $1}
  - {from: '^([^/]+)-linux$', to: $1-linux-gnu}

  - {from: '^(x64|64)(-musl)?$', to: x86_64$2}
  - {from: '^(amd64|x86[_-]64)[/_-]?v1$', to: x86_64}
  - {from: '^(amd64|x86[_-]64)[/_-]?v([2-4])$', to: x86_64, cpu: x86-64-v$2}
  - {from: '^(386|32|ia32)(/softfloat)?$', to: i686}
  - {from: '^386/sse2$', to: i686, cpu: pentium4}
  # Alpine's "i586" has SSE2.
  - {from: '^i586(-alpine-.+)$', to: i686$1}

  - {from: '^(arm64|aarch64)/?v?8(\.0)?$', to: aarch64}
  - {from: '^(arm64|aarch64)/v(8\.[1-9])$', to: aarch64, cpu: armv$2-a}
  # Armv9.0 is Armv8.5 with SVE2.
  - {from: '^(arm64|aarch64)/v9(\.[0-9])?$', to: aarch64, cpu: armv8.5-a+sve2}
  - {from: '^(arm64|amd64)-musl$', to: $1-linux-musl}

  - {from: '^arm(32|/)v?([5-7])$', to: armv$2}
  - {from: '^(arm/v8|armv8l|armv7-a)$', to: armv7}
  - {from: '^arm-musl$', to: armv7-musl}
  # Rust's plain "arm" is ARMv6. With no vendor, the triple is Debian's, and ARMv7.
  - {from: '^arm-unknown-(linux-[a-z]+eabihf)$', to: armv6-unknown-$1}
  - {from: '^thumbv7neon-(.+eabihf)$', to: armv7-$1, fpu: neon}
  # The one soft-float port is ARMv5, whose programs run on the later CPUs.
  - {from: '^arm-unknown-(linux-[a-z]+eabi)$', to: armv5-unknown-$1, cpu: armv6}
  - {from: '^armv7-unknown-(linux-[a-z]+eabi)$', to: armv5-unknown-$1, cpu: armv7-a}

  - {from: '^(ppc64|ppc64le)/(power(8|9|10))$', to: $1, cpu: $2}
  - {from: '^riscv64(gc|a23|/rva2[023]u64)(-.+)?$', to: riscv64$2}

# The reasons to give for a name that no spelling resolves. The last row that matches is used.
refused:
  - {from: '^i[45]86(-|$)', why: 'The oldest 32-bit x86 is i686, whose programs would not run there.'}
  - {from: '^armv4', why: 'The oldest ARM is armv5, whose programs would not run there.'}
  - {from: '^(armv5.*-musleabi|(powerpc|ppc)64-.*musl)$', why: 'That machine has only glibc here.'}
  - {from: '(^|-)(windows|darwin|apple|freebsd|netbsd|openbsd|wasi|macosx|win)([/_-]|$)|-android|-ohos',
     why: Only Linux with glibc or musl is a target.}
