schema: 1
description: Python wheels for glibc 2.34
source: The policy of auditwheel 6.8
extends: manylinux_2_31
glibc: 2.34
architectures:
  aarch64: {libraries: {libgcc_s.so.1: [GCC_11.0]}}
libraries:
  libstdc++.so.6: [GLIBCXX_3.4.29, CXXABI_1.3.13, CXXABI_TM_1, CXXABI_FLOAT128]
refused_symbols:
  libz.so.1: [_dist_code, _length_code, _tr_align, _tr_flush_block, _tr_init, _tr_stored_block, _tr_tally,
    adler32_default, bi_windup, crc32_acle, crc32_combine_gen, crc32_combine_gen64, crc32_combine_op,
    crc32_le_vgfm_16, crc32_neon, crc32_vpmsum, crc32_z_default, crc_fold_512to32, crc_fold_copy,
    crc_fold_init, deflate_copyright, deflate_medium, fill_window, flush_pending, gzflags, inflate_copyright,
    inflate_fast, inflate_table, longest_match, slide_hash_sse, sse2_slide_hash, static_ltree,
    x86_check_features, x86_cpu_has_pclmul, x86_cpu_has_sse2, x86_cpu_has_sse42, z_errmsg, z_vstring, zcalloc,
    zcfree]
