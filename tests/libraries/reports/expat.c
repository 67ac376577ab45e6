#include <expat.h>
#include <stdio.h>

int main(void) {
  for (const XML_Feature* each = XML_GetFeatureList(); each->name; ++each)
    printf("%s=%ld\n", each->name, each->value);
}
