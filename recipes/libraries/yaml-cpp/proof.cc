#include <yaml-cpp/yaml.h>

int main() { return YAML::Load("a: [1, 2]")["a"][1].as<int>() != 2; }
