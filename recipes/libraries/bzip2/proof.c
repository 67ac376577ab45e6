#include <bzlib.h>
#include <string.h>

int main(void) {
  char text[] = "there and back", packed[200], back[100];
  unsigned packed_size = sizeof packed, size = sizeof back;
  return BZ2_bzBuffToBuffCompress(packed, &packed_size, text, sizeof text, 9, 0, 0) ||
         BZ2_bzBuffToBuffDecompress(back, &size, packed, packed_size, 0, 0) || strcmp(text, back) != 0;
}
