#include <vector>

void shown() {}

int main() {
  const std::vector<int> numbers{4, 2};
  shown();
}
