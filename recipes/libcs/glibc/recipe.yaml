schema: 1
description: A sysroot with glibc, built by Debian's cross compiler. Also what is known of a packaged one
provides: libc
licence: LGPL-2.1-or-later
cpe: gnu:glibc
linked: ["*"]
variants:
  - {when: {GLIBC_BUILT_BY: own-helpers}, recipe: glibc-own-helpers}
  - {when: {GLIBC_BUILT_BY: debian-13}, recipe: glibc-debian-13}
versions:
  2.31: &debian
    package: glibc
    suite: bullseye
    exclude: [ChangeLog.old, benchtests, "math/auto-libm-test-*"]
    needs: {llvm: 19.1.7}
    newest_cpu: {aarch64: armv8.8-a}
  2.36: {<<: *debian, suite: bookworm}
  2.41: {<<: *debian, suite: trixie}
steps:
  own-headers: &own-headers
    name: glibc headers
    script: glibc.sh
    files: [common/source.sh]
    root: [build-root, cross-compiler, {use: source, at: src}, {use: kernel-headers, at: kernel}]
    arguments: [headers, "@GLIBC_CPU@"]
    environment: {BUILD: "@BUILD@", TARGET: "@TRIPLE@", MULTIARCH: "@MULTIARCH@", LOADER: "@LOADER@", TOOLS: "@CROSS_TRIPLE@"}
  headers:
    name: headers of glibc and the kernel
    root: [kernel-headers, .own-headers]
  libraries:
    <<: *own-headers
    name: glibc
    root+: [{use: runner, at: runner}]
    arguments: [libraries, "@GLIBC_CPU@"]
  install:
    name: glibc with the kernel's headers
    root: [kernel-headers, .libraries]
  licences:
    name: licence of glibc
    builtin: select
    root: [source]
    parameters: {include: [COPYING.LIB, LICENSES]}

variables:
  GLIBC_BUILT_BY: debian-12
  CROSS_TRIPLE: "@MULTIARCH@"
  CPU_OPTION: arch
  GLIBC_CPU: [-m@CPU_OPTION@=@CPU@, -mfpu=@FPU@]
  # A sysroot keeps these locales if its packages have them, so that tests can use UTF-8.
  LOCALES: [C.utf8, C.UTF-8, en_US.utf8]
  # PACKAGES and the lists of files below say what a compiler's own build may see of a sysroot, so that adding
  # another library rebuilds no compiler.
  PACKAGES: [libc6, libc6-dev, linux-libc-dev, libcrypt1, libcrypt-dev, glibc, glibc-devel, glibc-headers,
             glibc-static, filesystem, "kernel-headers*", "sysroot_*", "libc6-*-cross", "linux-libc-dev-*-cross"]
  # The recipes that restore what conda-forge removes from its sysroots.
  CUT_BY_CONDA: [libcrypt]
  HEADER_FOLDERS: [usr/include, usr/include/@MULTIARCH@]
  HEADERS: [
    _G_config.h, a.out.h, aio.h, aliases.h, alloca.h, ar.h, argp.h, argz.h, arpa, asm, asm-generic, assert.h,
    bits, byteswap.h, complex.h, cpio.h, cpufreq.h, cpuidle.h, crypt.h, ctype.h, dirent.h, dlfcn.h, drm, elf.h,
    endian.h, envz.h, err.h, errno.h, error.h, execinfo.h, fcntl.h, features-time64.h, features.h, fenv.h,
    finclude, fmtmsg.h, fnmatch.h, fpu_control.h, fstab.h, fts.h, ftw.h, gconv.h, getopt.h, glob.h, gnu,
    gnu-versions.h, grp.h, gshadow.h, iconv.h, ieee754.h, ifaddrs.h, inttypes.h, langinfo.h, lastlog.h,
    libgen.h, libintl.h, libio.h, limits.h, link.h, linux, locale.h, malloc.h, math.h, mcheck.h, memory.h, misc,
    mntent.h, monetary.h, mqueue.h, mtd, net, netash, netatalk, netax25, netdb.h, neteconet, netinet, netipx,
    netiucv, netpacket, netrom, netrose, nfs, nl_types.h, nss.h, obstack.h, paths.h, poll.h, printf.h,
    proc_service.h, protocols, pthread.h, pty.h, pwd.h, rdma, re_comp.h, regex.h, regexp.h, resolv.h, rpc,
    rpcsvc, sched.h, scsi, search.h, semaphore.h, setjmp.h, sgtty.h, shadow.h, signal.h, sound, spawn.h, stab.h,
    stdbit.h, stdc-predef.h, stdint.h, stdio.h, stdio_ext.h, stdlib.h, string.h, strings.h, sys, syscall.h, sysexits.h,
    syslog.h, tar.h, termio.h, termios.h, tgmath.h, thread_db.h, threads.h, time.h, ttyent.h, uchar.h,
    ucontext.h, ulimit.h, unistd.h, ustat.h, utime.h, utmp.h, utmpx.h, values.h, video, wait.h, wchar.h,
    wctype.h, wordexp.h, xen, xlocale.h]
  LIBRARY_FOLDERS: [lib, lib64, usr/lib, usr/lib64, lib/@MULTIARCH@, usr/lib/@MULTIARCH@]
  LIBRARIES: [
    "*crt*.o", "ld-*.so*", "ld64.so*", ld.so.1, libc_nonshared.a, libpthread_nonshared.a, libmcheck.a,
    libieee.a, libg.a, "libc.so*", libc.a, "libc-[0-9]*", "libm.so*", libm.a, "libm-[0-9]*", "libmvec.so*",
    libmvec.a, libmvec_nonshared.a, "libmvec-[0-9]*",
    "libdl.so*", libdl.a, "libdl-[0-9]*", "librt.so*", librt.a, "librt-[0-9]*",
    "libpthread.so*", libpthread.a, "libpthread-[0-9]*", "libutil.so*", libutil.a, "libutil-[0-9]*",
    "libcrypt.so*", libcrypt.a, "libcrypt-[0-9]*", "libresolv.so*", libresolv.a, "libresolv-[0-9]*",
    "libanl.so*", libanl.a, "libanl-[0-9]*"]
  # Debian 13's kernel headers are links into this folder.
  OTHER_FILES: usr/lib/linux/uapi
