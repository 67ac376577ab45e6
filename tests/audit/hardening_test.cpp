#include "audit/workshop.hpp"

namespace rootsmith::test {
namespace {

constexpr auto copies_to_array = R"(#include <stdio.h>
  #include <string.h>
  int main(int count, char** words) { char small[8]; strcpy(small, words[count - 1]); return puts(small); })";

struct Protected : Workshop {
  audit::Report judge(const std::string& name) const { return audit(name, {.hardening = true}); }

  // Compiles with every protection on. `flags` come last, so they can switch one off.
  audit::Report build(const std::string& source, const std::string& flags = "",
                      const std::string& compiler = "gcc") const {
    write("a.c", source);
    run(compiler +
        " -O2 -D_FORTIFY_SOURCE=2 -fstack-protector-strong -fcf-protection=full -Wl,-z,relro,-z,now " +
        "-w a.c -o a " + flags);
    return judge("a");
  }
};

TEST_CASE_METHOD(Protected, "each missing protection is one finding, whose remedy brings it back") {
  const auto [subject, off, on] = GENERATE(table<std::string, std::string, std::string>(
      {{"pie", "-no-pie", "-pie"},
       {"relro", "-Wl,-z,norelro", "-Wl,-z,relro"},
       {"bind-now", "-Wl,-z,lazy", "-Wl,-z,now"},
       {"exec-stack", "-Wl,-z,execstack", "-Wl,-z,noexecstack"},
       {"stack-protector", "-fno-stack-protector", "-fstack-protector-strong"},
       {"fortify", "-U_FORTIFY_SOURCE", "-O2 -D_FORTIFY_SOURCE=2"},
       {"fortify", "-O0", "-O2 -D_FORTIFY_SOURCE=2"},
       {"control-flow", "-fcf-protection=none", "-fcf-protection=full"}}));
  CAPTURE(off);
  const auto report = build(copies_to_array, off + " -s");
  REQUIRE(findings(report) == "hardening " + subject);
  CHECK_THAT(report.files[0].findings[0].remedy, Catch::Contains(on));
  CHECK(audit("a", audit::Policy()).passed());
  CHECK(findings(build(copies_to_array, off + " -s " + on)) == passes);
}

TEST_CASE_METHOD(Protected, "a file does not fail for what the flags would not give it") {
  const auto* to_heap = R"(#include <string.h>
    char* copy(char* to, const char* from, int size) { memcpy(to, from, size); return strcpy(to + size, from); })";
  const auto library = build(to_heap, "-shared -fPIC -nostartfiles");
  CHECK(findings(library) == passes);
  CHECK_THAT(library.text(), Catch::Contains("the hardening (fortify, stack-protector) of 1 file"));
  CHECK(findings(build(R"(#include <string.h>
    void use(char*);
    void f(char* from, size_t size) { char small[64]; if (size > 64) return; memcpy(small, from, size); use(small); })",
                       "-shared -fPIC -fno-builtin-memcpy")) == passes);
  CHECK(findings(build("void exit(int), use(char*); void f(void) { char small[8]; use(small); exit(0); }",
                       "-shared -fPIC")) == passes);
  CHECK(findings(build("const int table[] = {1};", "-shared -nostdlib -Wl,-z,lazy")) == passes);
  CHECK(findings(build(copies_to_array, "-static-pie")) == passes);
  CHECK(findings(build(copies_to_array, "-static")) == "hardening pie");
  CHECK(notes(build(copies_to_array, "-Wl,-z,ibt,-z,shstk")).empty());
  CHECK(findings(build("#include <cstdio>\nint main(int n, char**) { std::printf(\"%d\", n); }", "",
                       "clang++ -xc++")) == passes);
}

TEST_CASE_METHOD(Protected,
                 "the code shows what is lacked, in objects and static programs, and with each compiler") {
  const std::string off = "-fno-stack-protector -U_FORTIFY_SOURCE -fcf-protection=none ";
  const std::string all = "hardening stack-protector, hardening fortify, hardening control-flow";
  const auto* by_length = R"(#include <string.h>
    void use(char*);
    void f(char* from) { char small[64]; memcpy(small, from, strlen(from)); use(small); })";
  for (const auto* compiler : {"gcc", "clang"}) {
    for (const auto* flags : {"-c", "-shared -fPIC -s", "-shared -fPIC -fno-plt"}) {
      CAPTURE(compiler, flags);
      CHECK(findings(build(by_length, off + flags, compiler)) == all);
    }
  }
  CHECK(findings(build(copies_to_array, "-static-pie -fno-stack-protector")) == "hardening stack-protector");
  CHECK(findings(build(R"(#include <stdio.h>
    #include <string.h>
    int main(int count, char** words) { char all[64] = ""; while (--count) strcat(all, words[count]); puts(all); })",
                       "-fno-stack-protector -U_FORTIFY_SOURCE")) == "hardening stack-protector");
  CHECK(findings(build(R"(#include <string.h>
    void use(char*);
    void f(char** words) { char all[64]; use(all); while (*words) { strcpy(all, *words++); use(all); } })",
                       off + "-c")) == all);
  build(by_length, off + "-c -o b.o");
  run("cp b.o c.o; ar rc lib.a b.o c.o");
  CHECK(findings(judge("lib.a")) == all);
}

TEST_CASE_METHOD(Protected, "protections are judged on other machines") {
  write("a.c", R"(char* strcpy(char*, const char*); int puts(const char*);
    #ifdef CHECKED
    #define strcpy(to, from) __builtin___strcpy_chk(to, from, sizeof to)
    #endif
    int f(char* from) { char small[8]; strcpy(small, from); return puts(small); })");
  const auto built = [&](const std::string& tools, const std::string& flags) {
    run("clang --target=$1 -O2 -fPIC $2 -c a.c; $1-ld -shared -s -z relro -z now a.o -o a.so",
        {tools, flags});
    return findings(judge("a.so"));
  };
  CHECK(built("aarch64-linux-gnu", "") ==
        "hardening stack-protector, hardening fortify, hardening control-flow");
  CHECK(built("aarch64-linux-gnu", "-DCHECKED -fstack-protector-strong -mbranch-protection=standard") ==
        passes);
  CHECK(built("s390x-linux-gnu", "-DCHECKED") == "hardening stack-protector");
  CHECK(built("s390x-linux-gnu", "-DCHECKED -fstack-protector-strong") == passes);
}

TEST_CASE_METHOD(Protected,
                 "a stack is executable if one part asks for that, or is silent where that is the default") {
  run(R"(echo '.data; .long 1' >a.s; as a.s -o silent.o; as --execstack a.s -o asks.o; as --noexecstack a.s -o good.o
    ar rc mixed.a good.o asks.o; ld -shared -z relro silent.o -o silent.so; aarch64-linux-gnu-as a.s -o arm.o)");
  for (const auto* name : {"silent.o", "asks.o", "mixed.a", "silent.so"}) {
    CAPTURE(name);
    CHECK(findings(judge(name)) == "hardening exec-stack");
  }
  for (const auto* name : {"good.o", "arm.o"}) CHECK(findings(judge(name)) == passes);
  CHECK(findings(build(copies_to_array, "-static-pie -Wl,-z,execstack")) == "hardening exec-stack");
}

}  // namespace
}  // namespace rootsmith::test
