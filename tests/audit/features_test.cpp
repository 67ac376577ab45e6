#include <fmt/format.h>

#include "audit/workshop.hpp"
#include "base/error.hpp"

namespace rootsmith::test {
namespace {

struct FeatureCase {
  const char* feature;
  const char* code;
  const char* lacking;
  const char* having;
  // These are QEMU's CPU models for the two levels above, if it has any.
  const char* lacking_model = nullptr;
  const char* having_model = nullptr;
};

struct Machine {
  std::string target, tools, qemu, head, exit;
  std::string assembler_flags, linker_flags;
};

void check_feature(const Machine& machine, const FeatureCase& row) {
  CAPTURE(row.code);
  const Workshop shop;
  shop.write("a.s", fmt::format("{}\n.globl _start\n.type _start, %function\n_start:\n{}\n{}\n",
                                replace_all(machine.head, "MODE",
                                            std::string(row.code).starts_with("@thumb") ? ".thumb" : ".arm"),
                                row.code, machine.exit));
  shop.run("$1-as $2 a.s -o a.o; $1-ld $3 a.o -o named; $1-strip -R .ARM.attributes named -o bare",
           {machine.tools, machine.assembler_flags, machine.linker_flags});
  const auto lacking = machine.target + " " + row.lacking;
  CHECK_THAT(findings(shop.audit("a.o", lacking)) + ",",
             Catch::Contains(fmt::format("cpu {},", row.feature)));
  CHECK_THAT(findings(shop.audit("bare", lacking)) + ",",
             Catch::Contains(fmt::format("cpu {},", row.feature)));
  const auto report = shop.audit("bare", machine.target + " " + row.having);
  CHECK(findings(report) == passes);
  CHECK(report.files.at(0).undecoded_bytes == 0);
  if (row.lacking_model == nullptr) return;
  const auto status = [&](const char* model) {
    return shop.run("ulimit -c 0; qemu-$1-static -cpu $2 bare 2>/dev/null && echo ran || kill -l $?",
                    {machine.qemu, model});
  };
  CHECK(status(row.lacking_model) == "ILL\n");
  CHECK(status(row.having_model) == "ran\n");
}

// clang-format off
TEST_CASE("each ARM feature fails one level below and passes at its own") {
  const Machine machine{"armv7", "arm-linux-gnueabihf", "arm",
      ".syntax unified\n.arch armv8-a\n.fpu crypto-neon-fp-armv8\nMODE", "movs r0, #0\nmovs r7, #1\nsvc 0\nb _start"};
  const FeatureCase rows[]{
      {"armv6", "rev r0, r1", "armv5te", "armv6", "arm926", "arm1176"},
      {"armv6k", "ldrexb r0, [sp]", "armv6", "armv6k", "arm1136-r2", "arm1176"},
      {"thumb2", "movw r0, #1234", "armv6", "armv6t2", "arm1176", "cortex-a8"},
      {"thumb2", "@thumb\nadd.w r0, r1, #256", "armv6", "armv7-a", "arm1176", "cortex-a8"},
      {"armv7", "dmb ish", "armv6t2", "armv7-a", "arm1176", "cortex-a8"},
      {"idiv", "sdiv r0, r1, r2", "armv7-a", "armv7ve", "cortex-a9", "cortex-a15"},
      {"idiv", "@thumb\nudiv r0, r1, r2", "armv7-a", "armv7-a+idiv", "cortex-a9", "cortex-a15"},
      {"armv8", "lda r0, [sp]", "armv7ve", "armv8-a", "cortex-a15", "max"},
      {"vfpv2", "vadd.f64 d0, d1, d2", "armv6 none", "armv6 vfpv2"},
      {"vfpv3", "vmov.f64 d0, #1.0", "armv7-a vfpv2", "armv7-a vfpv3-d16", "arm1176", "cortex-a8"},
      {"d32", "vadd.f64 d16, d1, d2", "armv7-a vfpv3-d16", "armv7-a vfpv3", "arm1176", "cortex-a8"},
      {"fp16", "vcvtb.f32.f16 s0, s1", "armv7-a vfpv3", "armv7-a vfpv3-fp16", "cortex-a8", "cortex-a9"},
      {"vfpv4", "vfma.f64 d0, d1, d2", "armv7-a vfpv3", "armv7-a vfpv4-d16", "cortex-a9", "cortex-a15"},
      {"neon", "vadd.i32 q0, q1, q2", "armv7-a vfpv3", "armv7-a neon", "cortex-a8,neon=off", "cortex-a8"},
      {"neon", "@thumb\nvld1.8 {d0}, [sp]", "armv7-a vfpv4", "armv7-a+neon", "cortex-a8,neon=off", "cortex-a8"},
      {"fp-armv8", "vrintz.f64 d0, d1", "armv8-a vfpv4", "armv8-a fp-armv8", "cortex-a15", "max"}};
  for (const auto& row : rows) check_feature(machine, row);
}

TEST_CASE("each AArch64 feature fails one level below and passes at its own") {
  const Machine machine{"aarch64", "aarch64-linux-gnu", "aarch64",
      ".arch armv8.8-a+sve2+fp16+cssc+crypto", "mov x0, 0\nmov x8, 93\nsvc 0\nb _start"};
  const FeatureCase rows[]{
      {"lse", "ldadd w0, w1, [sp]", "armv8-a", "armv8.1-a", "cortex-a53", "cortex-a76"},
      {"lse", "casal x0, x1, [sp]", "armv8.4-a+nolse", "armv8-a+lse"},
      {"rdm", "sqrdmlah v0.4s, v1.4s, v2.4s", "armv8-a", "armv8.1-a", "cortex-a53", "cortex-a76"},
      {"crc", "crc32b w0, w1, w2", "armv8-a", "armv8.1-a"},
      {"fp16", "fadd h0, h1, h2", "armv8.2-a", "armv8.2-a+fp16", "cortex-a53", "cortex-a76"},
      {"pauth", "pacia x0, x1", "armv8.2-a", "armv8.3-a", "cortex-a76", "max"},
      {"rcpc", "ldapr x0, [sp]", "armv8.2-a", "armv8.3-a", "cortex-a53", "cortex-a76"},
      {"dotprod", "udot v0.4s, v1.16b, v2.16b", "armv8.3-a", "armv8.4-a", "cortex-a53", "cortex-a76"},
      {"dotprod", "sdot v0.4s, v1.16b, v2.4b[1]", "armv8.2-a", "armv8.2-a+dotprod"},
      {"frintts", "frint32z d0, d1", "armv8.4-a", "armv8.5-a", "cortex-a76", "max"},
      {"bf16", "bfdot v0.4s, v1.8h, v2.8h", "armv8.5-a", "armv8.6-a", "cortex-a76", "max"},
      {"i8mm", "smmla v0.4s, v1.16b, v2.16b", "armv8.5-a", "armv8.6-a", "cortex-a76", "max"},
      {"wfxt", "wfet x0", "armv8.6-a", "armv8.7-a"},
      {"mops", "setp [x0]!, x1!, x2\nsetm [x0]!, x1!, x2\nsete [x0]!, x1!, x2", "armv8.7-a", "armv8.8-a"},
      {"cssc", "abs x0, x1", "armv8.8-a", "armv8.9-a"},
      {"sve", "ptrue p0.b", "armv8.9-a", "armv8.2-a+sve", "cortex-a76", "a64fx"},
      {"sve2", "bsl z0.d, z0.d, z1.d, z2.d", "armv8.2-a+sve", "armv9-a", "a64fx", "max"},
      {"aes", "aese v0.16b, v1.16b", "armv8.9-a", "armv8-a+crypto"}};
  for (const auto& row : rows) check_feature(machine, row);
}

TEST_CASE("each x86-64 feature fails one level below and passes at its own") {
  const Machine machine{"x86_64", "x86_64-linux-gnu", "x86_64", "", "xor %edi, %edi\nmov $60, %eax\nsyscall\nhlt"};
  const FeatureCase rows[]{
      {"sse3", "haddps %xmm0, %xmm1", "x86-64", "x86-64-v2", "qemu64,-pni", "Nehalem"},
      {"ssse3", "pshufb %xmm0, %xmm1", "x86-64", "x86-64-v2", "qemu64", "Nehalem"},
      {"sse4.1", "pminsd %xmm0, %xmm1", "x86-64", "x86-64-v2", "qemu64", "Nehalem"},
      {"sse4.2", "crc32 %eax, %ebx", "x86-64", "x86-64-v2", "Penryn", "Nehalem"},
      {"popcnt", "popcnt %rax, %rbx", "x86-64", "x86-64-v2", "qemu64", "Nehalem"},
      {"cx16", "lock cmpxchg16b (%rsp)", "x86-64", "x86-64-v2", "qemu64,-cx16", "Nehalem"},
      {"sahf", "lahf", "x86-64", "x86-64-v2"},
      {"avx", "vaddps %ymm0, %ymm1, %ymm2", "x86-64-v2", "x86-64-v3", "Nehalem", "Haswell"},
      {"avx2", "vpaddd %ymm0, %ymm1, %ymm2", "x86-64-v2+avx", "x86-64-v3", "SandyBridge", "Haswell"},
      {"bmi", "andn %eax, %ebx, %ecx", "x86-64-v2", "x86-64-v3", "Nehalem", "Haswell"},
      {"bmi2", "shlx %eax, %ebx, %ecx", "x86-64-v2", "x86-64-v3", "Nehalem", "Haswell"},
      {"fma", "vfmadd231ps %xmm0, %xmm1, %xmm2", "x86-64-v2", "x86-64-v3", "SandyBridge", "Haswell"},
      {"f16c", "vcvtph2ps %xmm0, %xmm1", "x86-64-v2", "x86-64-v3"},
      {"lzcnt", "lzcnt %eax, %ebx", "x86-64-v2", "x86-64-v3"},
      {"movbe", "movbe (%rsp), %eax", "x86-64-v2", "x86-64-v3", "Nehalem", "Haswell"},
      {"avx512", "vaddps %zmm0, %zmm1, %zmm2", "x86-64-v3", "x86-64-v4"},
      {"avx512", "kmovw %eax, %k1", "x86-64-v3", "x86-64-v4"}};
  for (const auto& row : rows) check_feature(machine, row);
}

TEST_CASE("each i686 feature fails one level below and passes at its own") {
  const Machine machine{"i686", "x86_64-linux-gnu", "i386", "", "xor %ebx, %ebx\nmov $1, %eax\nint $0x80\nhlt", "--32", "-m elf_i386"};
  const FeatureCase rows[]{
      {"mmx", "inc %eax\nlahf\npaddw %mm0, %mm1", "i686", "pentium2"},
      {"sse", "addps %xmm0, %xmm1", "pentium2", "pentium3", "pentium2", "pentium3"},
      {"sse2", "cvttsd2si %xmm0, %eax", "pentium3", "pentium4"},
      {"sse3", "fld1\nfisttpl (%esp)", "pentium4", "prescott"},
      {"avx", "vaddps %ymm0, %ymm1, %ymm2", "pentium4", "pentium4+avx", "coreduo", "max"}};
  for (const auto& row : rows) check_feature(machine, row);
}

TEST_CASE("each level of IBM Z fails one level below and passes at its own") {
  const Machine machine{"s390x", "s390x-linux-gnu", "s390x", "", "lghi %r2, 0\nsvc 1\nj _start", "-march=arch14"};
  const FeatureCase rows[]{
      {"zEC12", "risbgn %r1, %r2, 0, 63, 0", "z196", "zEC12"},
      {"z13", "vx %v0, %v1, %v2", "zEC12", "z13"},
      {"z13", "locghi %r1, 1, 8", "zEC12", "z13"},
      {"z14", "msgrkc %r1, %r2, %r3", "z13", "z14"},
      {"z14", "vfasb %v0, %v1, %v2", "z13", "z14"},
      {"z15", "selgr %r1, %r2, %r3, 8", "z14", "z15"},
      {"z16", "vclfnh %v0, %v1, 0, 0", "z15", "z16"}};
  for (const auto& row : rows) check_feature(machine, row);
}

TEST_CASE("each level of POWER fails one level below and passes at its own") {
  const Machine machine{"ppc64le", "powerpc64le-linux-gnu", "ppc64le", ".abiversion 2", "li 3, 0\nli 0, 1\nsc\ntrap", "-mpower10"};
  const FeatureCase rows[]{
      {"power9", "cnttzd 3, 4", "power8", "power9", "power8", "power9"},
      {"power9", "lxv 0, 0(1)", "power8", "power9", "power8", "power9"},
      {"power9", "xsaddqp 0, 1, 2", "power8", "power9", "power8", "power9"},
      {"power10", "pli 3, 100000", "power9", "power10", "power9", "power10"},
      {"power10", "setbc 3, 2", "power9", "power10", "power9", "power10"}};
  for (const auto& row : rows) check_feature(machine, row);
}

TEST_CASE("each level of big-endian POWER does so too, with its functions behind descriptors") {
  const Machine machine{"ppc64", "powerpc64le-linux-gnu", "ppc64",
    ".section .opd, \"aw\"\n.globl entry\n.type entry, @function\nentry: .quad _start, 0, 0\n.text",
    "li 3, 0\nli 0, 1\nsc\ntrap", "-mbig -mpower10", "-melf64ppc -e entry"};
  const FeatureCase rows[]{
      {"power5", "popcntb 3, 4", "power4", "power5"},
      {"altivec", "vxor 0, 0, 0", "power5", "power4+altivec"},
      {"power6", "cmpb 3, 4, 5", "power5", "power6", "power5+", "power7"},
      {"power7", "popcntd 3, 4", "power6", "power7", "power5+", "power7"},
      {"power8", "mtvsrd 0, 3", "power7", "power8", "power7", "power8"},
      {"power9", "cnttzd 3, 4", "power8", "power9", "power8", "power9"}};
  for (const auto& row : rows) check_feature(machine, row);
}

TEST_CASE("each RISC-V extension fails without it and passes with it") {
  const Machine machine{"riscv64", "riscv64-linux-gnu", "riscv64", "", "li a0, 0\nli a7, 93\necall\nebreak", "-march=rv64gcv_zba_zbb_zbc_zbs_zfh"};
  const FeatureCase rows[]{
      {"zba", "sh1add a0, a1, a2", "rv64gc", "rv64gc_zba", "sifive-u54", "rv64"},
      {"zbb", "cpop a0, a1", "rv64gc_zba", "rva22u64", "sifive-u54", "rv64"},
      {"zbs", "bseti a0, a1, 40", "rv64gc", "rv64gc+zbs", "sifive-u54", "rv64"},
      {"zbc", "clmul a0, a1, a2", "rva23u64", "rv64gc_zbc", "sifive-u54", "rv64"},
      {"zfh", "fadd.h f0, f1, f2", "rva22u64", "rv64gc_zfh", "sifive-u54", "rv64,Zfh=true"},
      {"v", "vsetvli a0, a1, e8", "rva22u64", "rva23u64", "sifive-u54", "rv64,v=true,vext_spec=v1.0"}};
  for (const auto& row : rows) check_feature(machine, row);
}
// clang-format on

TEST_CASE("hints pass on every CPU") {
  const Workshop shop;
  shop.write("a.s", ".arch armv8.5-a\nbti c\npaciasp\nxpaclri\ncsdb\nautiasp\nret\n");
  shop.write("x.s", "endbr64\npause\nrdsspq %rax\ntzcnt %eax, %eax\nret\n");
  shop.run("aarch64-linux-gnu-as a.s -o a.o; as x.s -o x.o");
  CHECK(shop.audit("a.o", "aarch64").passed());
  CHECK(shop.audit("x.o", "x86_64").passed());
}

TEST_CASE("attributes count where the instructions show nothing") {
  const Workshop shop;
  shop.write("a.c", "int same(int x) { return x; }");
  shop.run(
      "clang --target=armv7-linux-gnueabihf -marm -mfpu=neon -O2 -c a.c -o arm.o;"
      "gcc -nostdlib -shared -Wl,-z,x86-64-v3 a.c -o x86.so");
  CHECK(findings(shop.audit("arm.o", "armv6")) ==
        "cpu-attribute armv7-a, cpu-attribute vfpv3, cpu-attribute neon");
  CHECK(shop.audit("arm.o", "armv7 armv7-a neon").passed());
  CHECK(findings(shop.audit("x86.so", "x86_64 x86-64-v2")) == "cpu-attribute x86-64-v3");
  CHECK(shop.audit("x86.so", "x86_64 x86-64-v3").passed());
}

TEST_CASE("an unknown CPU, feature or version is refused") {
  const Workshop shop;
  CHECK_THROWS_AS(shop.audit(".", "aarch64 armv8.10-a"), UsageError);
  CHECK_THROWS_AS(shop.audit(".", "aarch64 armv8-a+warp"), UsageError);
  CHECK_THROWS_AS(shop.audit(".", "x86_64 x86-64 neon"), UsageError);
  CHECK_THROWS_AS(shop.audit(".", "x86_64", "two"), UsageError);
  CHECK_THROWS_AS(policy_for("mips-apple-ios"), UsageError);
}

}  // namespace
}  // namespace rootsmith::test
