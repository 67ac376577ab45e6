rootsmith_module(cpu USES elf target PKG capstone)
find_package(Zydis REQUIRED)
target_link_libraries(rootsmith_cpu PRIVATE Zydis::Zydis)
