schema: 1
description: Python wheels for glibc 2.5
source: The policy of auditwheel 6.8
aliases: [manylinux_2_5]
policy: true
glibc: 2.5
architectures:
  i686: {}
  x86_64: {}
libraries:
  libstdc++.so.6: [GLIBCXX_3.4.8, CXXABI_1.3.1]
  libgcc_s.so.1: [GCC_4.2.0]
  libz.so.1: [ZLIB_0]
  libatomic.so.1: [LIBATOMIC_0]
  libGL.so.1: []
  libICE.so.6: []
  libSM.so.6: []
  libX11.so.6: []
  libXext.so.6: []
  libXrender.so.1: []
  libglib-2.0.so.0: []
  libgobject-2.0.so.0: []
  libgthread-2.0.so.0: []
  libnsl.so.1: []
refused_symbols:
  any: [PyFPE_counter, PyFPE_dummy, PyFPE_jbuf]
  libc.so.6: [__cxa_thread_atexit_impl, __issignaling, __issignalingf, __issignalingl,
    pthread_getattr_default_np, pthread_setattr_default_np]
  libm.so.6: [__issignaling, __issignalingf, __issignalingl]
  libpthread.so.0: [pthread_getattr_default_np, pthread_setattr_default_np]
  libz.so.1: [_dist_code, _length_code, _tr_align, _tr_flush_block, _tr_init, _tr_stored_block, _tr_tally,
    adler32_default, bi_windup, crc32_acle, crc32_combine_gen, crc32_combine_gen64, crc32_combine_op,
    crc32_le_vgfm_16, crc32_neon, crc32_vpmsum, crc32_z_default, crc_fold_512to32, crc_fold_copy,
    crc_fold_init, deflate_copyright, deflate_medium, fill_window, flush_pending, gzflags, inflate_copyright,
    inflate_fast, inflate_table, longest_match, slide_hash_sse, sse2_slide_hash, static_ltree, uncompress2,
    x86_check_features, x86_cpu_has_pclmul, x86_cpu_has_sse2, x86_cpu_has_sse42, z_errmsg, z_vstring, zcalloc,
    zcfree]
