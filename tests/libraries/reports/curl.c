#include <curl/curl.h>
#include <stdio.h>

int main(void) {
  const curl_version_info_data* facts = curl_version_info(CURLVERSION_NOW);
  for (const char* const* name = facts->feature_names; *name; ++name) printf("feature:%s\n", *name);
  for (const char* const* name = facts->protocols; *name; ++name) printf("protocol:%s\n", *name);
}
