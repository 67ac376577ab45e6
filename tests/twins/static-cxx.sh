# shellcheck shell=bash
# Streams, exceptions and thread_local work with each of the flags that link runtimes statically.
cat >main.cc <<'END'
#include <iostream>
#include <stdexcept>
#include <thread>
struct Noisy { ~Noisy() { std::cout << "thread_local: destroyed" << std::endl; } };
int main() {
  std::thread([] {
    thread_local Noisy noisy;
    try { (void)std::string().at(1); } catch (const std::out_of_range &) { std::cout << "caught: " << 1.5 << std::endl; }
  }).join();
}
END
$CXX -pthread -c main.cc
link_with() {
  build_and_run "$CXX" -pthread main.o "${@:2}"
  holds 'not needed' omits "$1" needed_by a.out
}
part static link_with . -static
part libstdc++ link_with 'c\+\+' -static-libstdc++
part libgcc link_with 'gcc_s|unwind' -static-libgcc
part both link_with 'c\+\+|gcc_s|unwind' -static-libstdc++ -static-libgcc
