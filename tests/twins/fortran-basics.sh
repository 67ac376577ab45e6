# shellcheck shell=bash
# Fortran's input and output, intrinsics, IEEE modules and ways to stop, linked in each way.
# needs: fortran
cat >main.f90 <<'END'
program main
  use, intrinsic :: ieee_arithmetic
  implicit none
  integer :: count = 0, unit, status, grid(2, 2) = reshape([1, 2, 3, 4], [2, 2])
  double precision :: ratio = 0, back
  character(40) :: text = '&settings count=3, ratio=0.25 /'
  integer, allocatable :: list(:)
  namelist /settings/ count, ratio
  if (command_argument_count() == 1) error stop 7
  if (command_argument_count() == 2) grid(command_argument_count() + 1, 1) = 0
  read (text, nml=settings)
  print '(a, i0, 1x, es9.3)', 'namelist: ', count, ratio
  print '(a, 4(1x, i0))', 'matmul:', matmul(grid, grid)
  list = pack(grid, grid > 1)
  print '(a, 3(1x, i0))', 'pack and shift:', cshift(list, 1)
  print '(a, 3(1x, f6.3))', 'functions:', gamma(ratio), erf(ratio), abs(sqrt(cmplx(-4, count)))
  open (newunit=unit, status='scratch', form='unformatted')
  write (unit) ratio
  rewind (unit)
  read (unit) back
  read (unit, iostat=status) back
  print '(a, f4.2, 1x, l1)', 'unformatted, then the end: ', back, is_iostat_end(status)
  print '(a, l1)', 'ieee: ', ieee_is_nan(ieee_value(ratio, ieee_quiet_nan))
end program
END
$FC -fcheck=bounds -c main.f90
part static build_and_run "$FC" -static main.o
part static-runtime build_and_run "$FC" -static-libgfortran main.o
part plain build_and_run "$FC" main.o
holds 'error stop' ends_with 7 run ./a.out stop
holds 'bounds check' fails_with 'above upper bound' run ./a.out out of-bounds
