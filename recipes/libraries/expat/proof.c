#include <expat.h>

static void count(void* elements, const char* name, const char** attributes) {
  *(int*)elements += name && attributes;
}

int main(void) {
  int elements = 0;
  XML_Parser parser = XML_ParserCreate(NULL);
  XML_SetUserData(parser, &elements);
  XML_SetStartElementHandler(parser, count);
  return XML_Parse(parser, "<a><b/></a>", 11, 1) != XML_STATUS_OK || elements != 2;
}
