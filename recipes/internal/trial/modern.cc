// C++20 with threads, <filesystem>, and an exception from a library opened at run time.
#include <dlfcn.h>

#include <atomic>
#include <filesystem>
#include <iostream>
#include <span>
#include <thread>

static bool catches_from_library() {
  void* library = dlopen("./thrower.so", RTLD_NOW);
  if (library == nullptr) std::cerr << dlerror() << '\n';
  try {
    reinterpret_cast<void (*)()>(dlsym(library, "fail"))();
  } catch (const std::runtime_error& error) {
    return std::string_view(error.what()).ends_with("library");
  }
  return false;
}

int main() {
  std::atomic<long long> sum = 0;
  const int numbers[] = {1, 2, 3};
  std::thread([&] {
    thread_local const std::string with_destructor(100, 'x');
    for (const int number : std::span(numbers)) sum += number + with_destructor.size();
  }).join();
  const bool right = sum == 306 && std::filesystem::exists("thrower.so") && catches_from_library();
  std::cout << (right ? "ok" : "wrong") << '\n';
}
