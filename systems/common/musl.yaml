schema: 1
folders: [/lib, /usr/local/lib, /usr/lib]
# musl's symbols have no versions. These are from its release notes.
symbols_since:
  1.2.0: ["__*time64", "__*time64_r"]
  1.2.2: [_Fork, gettid, reallocarray, tcgetwinsize, tcsetwinsize]
  1.2.3: [pthread_getname_np, qsort_r]
  1.2.5: [preadv2, pwritev2, statx]
