#include "sums.h"

__attribute__((nvptx_kernel)) void kernel(__int128* results) {
  const long seed = __nvvm_read_ptx_sreg_tid_x();
  compute(seed, results + seed * sum_count);
}
