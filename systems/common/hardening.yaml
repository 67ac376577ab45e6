# What `audit --hardening` knows of compilers and of glibc.

remedies:
  pie: Compile it with -fPIE, and link it with -pie. In place of -static, use -static-pie, or link it dynamically.
  relro: Link it with -Wl,-z,relro.
  bind-now: Link it with -Wl,-z,now.
  exec-stack: Assemble it with -Wa,--noexecstack, and link it with -Wl,-z,noexecstack. Take the address of no nested function.
  stack-protector: Compile it with -fstack-protector-strong.
  fortify: Compile it with -O2 -D_FORTIFY_SOURCE=2.

# Their compilers add no stack protector, checked calls or control-flow marks. `marks` are texts in the file.
languages:
  Go:
    marks: [" Go buildinf:"]
    remedies:
      pie: Build it with -buildmode=pie.
      relro: Build it with -buildmode=pie.
      bind-now: Build it with -ldflags='-linkmode=external -extldflags=-Wl,-z,now'.
  Rust:
    marks: [library/core/src/, library/std/src/]
    remedies:
      pie: Build it with -C relocation-model=pic.
      relro: Build it with -C link-arg=-Wl,-z,relro.
      bind-now: Build it with -C link-arg=-Wl,-z,now.

# Texts that show a compiler's runtime in a file. No flag of the user's changes that code.
runtime_marks: ["terminate called", "basic_string::_M_replace_aux", "libc++abi: ", "libunwind: ", "Fortran runtime error",
                "libgomp: ", "profiling:%s", "LLVM Profile", "Sanitizer", dl_iterate_phdr, _dl_find_object]
# The functions of such runtimes and of start-up files.
runtime_functions: "^(_[^Z]|_Z(Z|T[a-z0-9_]+|GTt)?(N[VKRO]*)?(S[tsabiod]|[0-9]+_|n[wa]|d[la])|(gomp|GOMP|omp|GOACC|goacc|acc|gcov|unw|libat|rs_go|rs_stop)_|(de)?register_tm_clones$|frame_dummy$|call_weak_fn$|init_have_lse_atomics$)"
# The first glibc that can be in a static PIE, and a string that a static program with it has.
static_pie: {since: 2.27, mark: GLIBC_TUNABLES}

# The functions of glibc that have a checked twin, __NAME_chk.
checked:
  # The compiler always takes the twin.
  always: [asprintf, dprintf, fprintf, fwprintf, longjmp, obstack_printf, obstack_vprintf, printf, sprintf, swprintf, syslog,
           vasprintf, vdprintf, vfprintf, vfwprintf, vprintf, vsnprintf, vsprintf, vswprintf, vsyslog, vwprintf, wprintf]
  # The same, unless the format is "%s".
  by_format: [snprintf]
  # It does so where it knows the buffer's size, and cannot show that the length fits. By function, the
  # arguments that are the buffer and the length, counted from 0.
  by_buffer:
    {confstr: [1, 2], explicit_bzero: [0, 1], fgets: [0, 1], fgets_unlocked: [0, 1], fgetws: [0, 1], fgetws_unlocked: [0, 1],
     fread: [0, 2], fread_unlocked: [0, 2], getcwd: [0, 1], getdomainname: [0, 1], getgroups: [1, 0], gethostname: [0, 1],
     getlogin_r: [0, 1], gets: [0], getwd: [0], mbsnrtowcs: [0, 3], mbsrtowcs: [0, 2], mbstowcs: [0, 2], memcpy: [0, 2],
     memmove: [0, 2], mempcpy: [0, 2], memset: [0, 2], pread: [1, 2], pread64: [1, 2], ptsname_r: [1, 2], read: [1, 2],
     readlink: [1, 2], readlinkat: [2, 3], realpath: [1], recv: [1, 2], recvfrom: [1, 2], stpcpy: [0], stpncpy: [0, 2],
     strcat: [0], strcpy: [0], strncat: [0, 2], strncpy: [0, 2], ttyname_r: [1, 2], wcpcpy: [0], wcpncpy: [0, 2],
     wcscat: [0], wcscpy: [0], wcsncat: [0], wcsncpy: [0, 2], wcsnrtombs: [0, 3], wcsrtombs: [0, 2], wcstombs: [0, 2],
     wmemcpy: [0, 2], wmemmove: [0, 2], wmempcpy: [0, 2], wmemset: [0, 2]}
  # A plain call of these shows nothing.
  seldom: [fdelt, poll, ppoll, wcrtomb, wctomb]

# Before 2.40, glibc's headers leave Clang's C++ with the plain printf and its kin. These are the signs of such a file.
plain_printf:
  comment: clang version
  # LLVM's strip drops the comment, but GCC's start-up files leave this.
  symbol_of_others: _ITM_registerTMCloneTable
  sources: ["*.cc", "*.cpp", "*.cxx"]
  libraries: ["libstdc++*", "libc++*"]
  # clang++ links it into every file.
  libraries_if_stripped: [libm.so.6]

# A function that never returns sets a canary and calls no __stack_chk_fail. Most machines read the canary from the symbol
# __stack_chk_guard. These read it from the thread's data, with this instruction; `?` is any digit.
canary_loads:
  x86_64: ["64 4? 8b ?? 25 28 00 00 00"]
  i686: ["65 a1 14 00 00 00", "65 8b ?? 14 00 00 00"]
  ppc64le: ["f0 8f ?d e?"]
  ppc64: ["e? ?d 8f f0"]
  s390x: ["d2 07 ?? ?? ?0 28"]
# On a machine whose code is not read, a call of these stands for a function with an array or a structure on its stack.
stack_users: ["__str*_chk", "__stp*_chk", "__mem*_chk", "__read*_chk", "__fgets*_chk", "v*printf", "__v*printf_chk", "*scanf",
              "stat", "[lf]stat", "*stat64", "__*xstat*", "*_time64", "__*time64", sigaction, gettimeofday, clock_gettime, pipe]
