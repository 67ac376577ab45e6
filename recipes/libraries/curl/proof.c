#include <curl/curl.h>

int main(void) {
  const int wanted = CURL_VERSION_SSL | CURL_VERSION_LIBZ | CURL_VERSION_LARGEFILE;
  CURL* transfer = curl_easy_init();
  curl_easy_setopt(transfer, CURLOPT_URL, "file:///dev/null");
  return curl_easy_perform(transfer) != CURLE_OK ||
         (curl_version_info(CURLVERSION_NOW)->features & wanted) != wanted;
}
