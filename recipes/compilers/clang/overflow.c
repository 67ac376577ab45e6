// Clang calls this routine. GCC multiplies inline, so its libgcc does not have it.
#ifdef __SIZEOF_INT128__
__int128 __muloti4(__int128 left, __int128 right, int* overflows) {
  __int128 product;
  *overflows = __builtin_mul_overflow(left, right, &product);
  return product;
}
#endif
