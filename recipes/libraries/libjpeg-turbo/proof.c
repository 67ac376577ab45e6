#include <stdlib.h>
#include <string.h>
#include <turbojpeg.h>

int main(void) {
  unsigned char pixels[16 * 16 * 3], *file = NULL;
  unsigned long size = 0;
  memset(pixels, 100, sizeof pixels);
  if (tjCompress2(tjInitCompress(), pixels, 16, 0, 16, TJPF_RGB, &file, &size, TJSAMP_420, 90, 0)) return 1;
  memset(pixels, 0, sizeof pixels);
  return tjDecompress2(tjInitDecompress(), file, size, pixels, 16, 0, 16, TJPF_RGB, 0) ||
         abs(pixels[50] - 100) > 2;
}
