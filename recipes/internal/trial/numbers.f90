program numbers
  implicit none
  real(8) :: square(2, 2)
  character(8) :: text

  square = reshape([1, 2, 3, 4], [2, 2])
  write (text, '(f8.1)') sum(matmul(square, square))
  if (adjustl(text) /= '54.0') error stop 'wrong'
  print '(a)', 'ok'
end program numbers
