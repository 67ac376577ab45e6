#include <fmt/format.h>

int main() { return fmt::format("{:.1f} {:>3}", 0.25 * 6, "a") != "1.5   a"; }
