// Our program, with that library.
#include "work.hpp"

const char* their_work();
void print(int number);
void print_to(std::ostream& out);
void fail();
const char* describe();

int main() {
  for (const char* fault : {work(), their_work()}) std::cout << (fault != nullptr ? fault : "ok") << ' ';
  std::cout << std::hex;
  print(255);
  std::ostringstream text;
  print_to(text);
  try {
    fail();
  } catch (const std::logic_error&) {
    std::cout << text.str() << describe() << ' ';
  }
  std::cout << std::uncaught_exceptions() << '\n';
}
