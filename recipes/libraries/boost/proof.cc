#include <boost/filesystem.hpp>
#include <boost/json.hpp>
#include <boost/thread/thread.hpp>

int main() {
  bool found = false;
  boost::thread([&] { found = boost::filesystem::is_directory("/"); }).join();
  return !found || boost::json::parse("[1, 2]").at(1) != 2;
}
