# shellcheck shell=bash
# Fortran's OpenMP module works, and threads can write at once.
# needs: fortran openmp
cat >main.f90 <<'END'
use omp_lib
integer :: i, back, total = 0
character(12) :: text
call omp_set_num_threads(3)
!$omp parallel do private(text, back) reduction(+:total)
do i = 1, 300
  write (text, *) i
  read (text, *) back
  total = total + back
end do
print '(a, i0)', 'threads: ', omp_get_max_threads()
print '(a, i0)', 'total: ', total
end
END
OMP_WAIT_POLICY=passive build_and_run "$FC" -fopenmp main.f90
