#include <stdexcept>
#include <string>

extern "C" int caught() {
  try {
    return std::stoi("none");
  } catch (const std::invalid_argument&) {
    return 7;
  }
}
