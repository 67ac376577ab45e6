#include <nghttp2/nghttp2.h>

int main(void) {
  nghttp2_hd_deflater* packer;
  nghttp2_nv header = {(uint8_t*)":method", (uint8_t*)"GET", 7, 3, NGHTTP2_NV_FLAG_NONE};
  uint8_t packed[100];
  // ":method: GET" is the second entry of HPACK's static table, so it packs to the one byte 0x82.
  return nghttp2_hd_deflate_new(&packer, 4096) ||
         nghttp2_hd_deflate_hd(packer, packed, sizeof packed, &header, 1) != 1 || packed[0] != 0x82;
}
