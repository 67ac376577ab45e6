// A library of the system's compiler.
#include "work.hpp"

const char* their_work() { return work(); }
void print(int number) { std::cout << number << ' '; }
void print_to(std::ostream& out) { out << 1.5 << ' '; }
void fail() { throw std::out_of_range("theirs"); }

const char* describe() {
  try {
    throw;
  } catch (const std::exception& error) {
    return error.what();
  }
}
