# shellcheck shell=bash
# A process has one table of Fortran units and one random seed, however its libraries come in.
# needs: fortran
cat >opener.f90 <<'END'
subroutine open_unit() bind(c)
  integer :: size, i
  open (17, file='written', status='replace')
  write (17, '(a)') 'first'
  call random_seed(size=size)
  call random_seed(put=[(i, i=1, size)])
end subroutine
subroutine close_unit() bind(c)
  write (17, '(a)') 'third'
  close (17)
end subroutine
END
cat >writer.f90 <<'END'
subroutine write_unit() bind(c)
  logical :: is_open
  integer :: size, i, seed(100)
  inquire (17, opened=is_open)
  print '(a, l1)', 'open in the writer: ', is_open
  write (17, '(a)') 'second'
  call random_seed(size=size)
  call random_seed(get=seed(:size))
  print '(a, l1)', 'same seed: ', all(seed(:size) == [(i, i=1, size)])
end subroutine
END
cat >main.f90 <<'END'
interface
  subroutine open_unit() bind(c)
  end subroutine
  subroutine write_unit() bind(c)
  end subroutine
  subroutine close_unit() bind(c)
  end subroutine
end interface
call open_unit()
call write_unit()
call close_unit()
end
END
cat >main.c <<'END'
#include "twin.h"
static void call(const char *library, const char *name) { ((void (*)(void))symbol(load(library, SCOPE), name))(); }
int main(void) {
  call("./libopener.so", "open_unit"), call("./libwriter.so", "write_unit"), call("./libopener.so", "close_unit");
  return 0;
}
END
$FC -shared -fPIC opener.f90 -o libopener.so
$FC -shared -fPIC writer.f90 -o libwriter.so
try() { rm -f written && build_and_run "$@" && show file cat written; }
part linked try "$FC" main.f90 opener.f90 ./libwriter.so
part two-linked try "$FC" main.f90 ./libopener.so ./libwriter.so
part c-local try "$CC" -DSCOPE=RTLD_LOCAL main.c -ldl
part c-global try "$CC" -DSCOPE=RTLD_GLOBAL main.c -ldl
