#include <png.h>

int main(void) {
  png_byte grey = 42, back = 0, file[200];
  png_alloc_size_t size = sizeof file;
  png_image image = {.version = PNG_IMAGE_VERSION, .width = 1, .height = 1, .format = PNG_FORMAT_GRAY};
  return !png_image_write_to_memory(&image, file, &size, 0, &grey, 0, NULL) ||
         !png_image_begin_read_from_memory(&image, file, size) ||
         !png_image_finish_read(&image, NULL, &back, 0, NULL) || back != grey;
}
