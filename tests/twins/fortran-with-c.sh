# shellcheck shell=bash
# C and C++ programs link Fortran code with -lgfortran, and pass it arrays, text and callbacks.
# needs: fortran
cat >code.f90 <<'END'
subroutine describe(values, count, weigh, text) bind(c)
  use iso_c_binding
  integer(c_int), value :: count
  real(c_double) :: values(count)
  character(kind=c_char) :: text(9)
  character(8) :: line
  interface
    real(c_double) function weigh(x) bind(c)
      import
      real(c_double), value :: x
    end function
  end interface
  write (line, '(f0.2)') weigh(sum(values))
  text = transfer(trim(line) // repeat(c_null_char, 9), text, 9)
end subroutine
END
cat >main.c <<'END'
#include "twin.h"
EXPORT void describe(double *, int, double (*)(double), char *);
static double halve(double x) { return x / 2; }
int main(void) {
  double values[] = {1, 2, 4};
  char text[9];
  describe(values, 3, halve, text);
  say("described: %s", text);
  return 0;
}
END
cp main.c main.cc
$FC -c code.f90
$CC -c main.c
part c-driver build_and_run "$CC" main.o code.o -lgfortran -lm
part cxx-driver build_and_run "$CXX" main.cc code.o -lgfortran
part fortran-driver build_and_run "$FC" main.o code.o
