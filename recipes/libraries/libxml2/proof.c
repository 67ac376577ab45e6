#include <libxml/parser.h>
#include <libxml/xpath.h>

int main(void) {
  xmlDoc* document = xmlReadDoc(BAD_CAST "<a><b/><b/></a>", NULL, NULL, 0);
  return !document || xmlXPathEval(BAD_CAST "count(//b)", xmlXPathNewContext(document))->floatval != 2;
}
