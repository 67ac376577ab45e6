// Calls the builtins by name, so that no compiler expands them in line. Each result is exact.
__int128 __divti3(__int128, __int128);
__int128 __modti3(__int128, __int128);
double __floattidf(__int128);
__int128 __fixdfti(double);
double __powidf2(double, int);
int __popcountti2(__int128);

enum { sum_count = 6, seed_count = 256 };

static void compute(long seed, __int128* results) {
  const __int128 large = (seed - 100) * (((__int128)1 << 90) + 0x9e3779b97f4a7c), small = seed * seed + 3;
  results[0] = __divti3(large, small);
  results[1] = __modti3(large, small);
  results[2] = __fixdfti(__floattidf(large));
  results[3] = __fixdfti(__powidf2((double)seed, 6));
  results[4] = __popcountti2(large);
  results[5] = __divti3(large, -((__int128)small << 64));
}
