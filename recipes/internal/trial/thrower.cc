#include <stdexcept>

extern "C" void fail() { throw std::runtime_error("from a library"); }
