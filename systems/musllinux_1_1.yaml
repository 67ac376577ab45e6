schema: 1
description: Python wheels for musl 1.1
source: The policy of auditwheel 6.8
policy: true
extends: common/musl
musl: 1.1.24
architectures:
  x86_64: {}
  i686: {}
  aarch64: {}
  armv7: {}
  ppc64le: {}
  riscv64: {}
  s390x: {}
libraries:
  libz.so.1: []
refused_symbols:
  any: [PyFPE_counter, PyFPE_dummy, PyFPE_jbuf]
  libz.so.1: [_dist_code, _length_code, _tr_align, _tr_flush_block, _tr_init, _tr_stored_block, _tr_tally,
    bi_windup, crc32_vpmsum, crc_fold_512to32, crc_fold_copy, crc_fold_init, deflate_copyright,
    deflate_medium, fill_window, flush_pending, gzflags, inflate_copyright, inflate_fast, inflate_table,
    longest_match, slide_hash_sse, static_ltree, uncompress2, x86_check_features, x86_cpu_has_pclmul,
    x86_cpu_has_sse2, x86_cpu_has_sse42, z_errmsg, zcalloc, zcfree]
