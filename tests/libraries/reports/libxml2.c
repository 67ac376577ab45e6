#include <libxml/parser.h>
#include <stdio.h>

int main(void) {
  for (int i = XML_WITH_THREAD; i <= XML_WITH_LZMA; ++i) printf("feature-%d=%d\n", i, xmlHasFeature(i));
}
