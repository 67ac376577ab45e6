schema: 1
description: Python wheels for glibc 2.36
source: The policy of auditwheel 6.8
extends: manylinux_2_35
glibc: 2.36
architectures:
  i686: {libraries: {libz.so.1: [ZLIB_1.2.12]}}
  loongarch64: {}
refused_symbols:
  libz.so.1: [_dist_code, _length_code, _tr_align, _tr_flush_block, _tr_init, _tr_stored_block, _tr_tally,
    adler32_default, crc32_acle, crc32_combine_gen, crc32_combine_gen64, crc32_combine_op, crc32_le_vgfm_16,
    crc32_neon, crc32_vpmsum, crc32_z_default, deflate_copyright, gzflags, inflate_copyright, inflate_fast,
    inflate_table, sse2_slide_hash, z_errmsg, z_vstring, zcalloc, zcfree]
