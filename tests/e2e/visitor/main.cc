// Fetches a page, and counts the visit.
#include <curl/curl.h>
#include <sqlite3.h>

#include <iostream>

int main(int count, char** words) {
  CURL* transfer = curl_easy_init();
  curl_easy_setopt(transfer, CURLOPT_URL, count > 1 ? words[1] : "file:///dev/null");
  curl_easy_setopt(transfer, CURLOPT_NOBODY, count > 1 ? 0L : 1L);
  curl_easy_setopt(
      transfer, CURLOPT_WRITEFUNCTION, +[](char*, size_t, size_t size, void*) { return size; });
  if (const CURLcode error = curl_easy_perform(transfer)) {
    std::cerr << curl_easy_strerror(error) << '\n';
    return 1;
  }
  long status = 0;
  curl_easy_getinfo(transfer, CURLINFO_RESPONSE_CODE, &status);

  sqlite3* visits;
  if (sqlite3_open("visits.db", &visits) ||
      sqlite3_exec(visits, "create table if not exists visits(at); insert into visits values (datetime())", 0,
                   0, 0))
    return 1;
  std::cout << status << ", visit " << sqlite3_last_insert_rowid(visits) << '\n';
}
