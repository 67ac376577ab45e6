#include <ffi.h>

static int add(int whole, double part) { return whole + (int)part; }

int main(void) {
  ffi_type* types[] = {&ffi_type_sint, &ffi_type_double};
  int whole = 40;
  double part = 2;
  void* values[] = {&whole, &part};
  ffi_cif call;
  ffi_arg sum = 0;
  if (ffi_prep_cif(&call, FFI_DEFAULT_ABI, 2, &ffi_type_sint, types) != FFI_OK) return 1;
  ffi_call(&call, FFI_FN(add), &sum, values);
  return sum != 42;
}
