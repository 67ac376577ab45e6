#include <elf.h>
#include <fmt/format.h>
#include <fnmatch.h>

#include "audit/cpu/call_graph.hpp"
#include "audit/cpu/declared.hpp"
#include "audit/rules/rules.hpp"

namespace rootsmith::audit {
namespace {

enum class Verdict { always, chosen, allowed };

bool matches_any(const Strings& patterns, const std::string& text) {
  return std::ranges::any_of(
      patterns, [&](const auto& pattern) { return ::fnmatch(pattern.c_str(), text.c_str(), 0) == 0; });
}

bool is_allowed_file(const FileReport& report, const Strings& patterns) {
  const auto& path = report.path;
  for (std::size_t at = 0; at < path.size(); at = std::min(path.find_first_of("/:", at), path.size()) + 1) {
    if (matches_any(patterns, path.substr(at))) return true;
    if (!report.member.empty() && matches_any(patterns, path.substr(at) + "(" + report.member + ")"))
      return true;
  }
  return !report.member.empty() && matches_any(patterns, report.member);
}

// libatomic holds variants for newer CPUs even where it was built with no resolver that could pick them.
bool is_variant_in_libatomic(const elf::File& file, const cpu::Function& function) {
  if (function.reachable_from_outside) return false;
  return function.name.empty() ? file.soname == "libatomic.so.1"
                               : matches_any({"libat_*_i[0-9]"}, std::string(function.name));
}

// glibc's malloc has instructions for memory tags, behind a switch that only a CPU with them can turn on.
bool holds_glibc_malloc(const elf::File& file) {
  return file.machine == EM_AARCH64 &&
         (file.soname == "libc.so.6" || file.soname == "libc_malloc_debug.so.0" ||
          (file.is_program() && file.libraries.empty() &&
           file.bytes.find("glibc.mem.tagging") != std::string_view::npos));
}

// LLVM's unwinder clears memory tags, only in frames that a CPU with them has tagged.
bool is_step_of_libunwind(const cpu::Function& function) {
  return function.name.starts_with("_ZN9libunwind17DwarfInstructions");
}

class InstructionCheck {
 public:
  InstructionCheck(const Binary& binary, const cpu::Listing& listing, const cpu::CallGraph& graph,
                   const Standard& standard)
      : file_(binary.file),
        report_(*binary.report),
        listing_(listing),
        graph_(graph),
        standard_(standard),
        allowed_file_(is_allowed_file(report_, standard.policy.allowed_files)) {}

  void run() {
    const bool has_malloc = holds_glibc_malloc(file_);
    for (auto use : listing_.uses) {
      if (file_.machine == EM_AARCH64 && use.missing == cpu::a64::memtag)
        use.guarded |= has_malloc || is_step_of_libunwind(graph_.functions[graph_.function_at(use.address)]);
      add_use(use);
    }
    for (auto& [key, by_function] : causes_) report_feature(key.first, key.second, by_function);
    if (!listing_.regions.empty()) check_declarations();
    report_.undecoded_bytes = listing_.undecoded_bytes;
    if (listing_.undecoded_bytes != 0) {
      report_.notes.push_back(
          {"undecoded", "",
           fmt::format(
               "{} bytes of its executable sections could not be told to be code, and were not checked",
               listing_.undecoded_bytes)});
    }
  }

 private:
  std::uint64_t shown_address(std::uint64_t address) const {
    if (file_.machine == EM_ARM) address &= ~std::uint64_t{1};
    return address - (file_.is_object() ? listing_.region_of(address)->code.start : 0);
  }

  Verdict verdict_on(const cpu::Function& function) {
    if (&function == last_function_) return last_verdict_;
    const std::string name(function.name);
    const auto& allowed = standard_.policy.allowed_functions;
    const bool is_allowed =
        allowed_file_ ||
        (!name.empty() && (matches_any(allowed, name) || matches_any(allowed, demangle(name))));
    last_function_ = &function;
    const bool is_chosen = function.chosen || is_variant_in_libatomic(file_, function);
    return last_verdict_ = is_chosen ? Verdict::chosen : is_allowed ? Verdict::allowed : Verdict::always;
  }

  // As objdump prints it.
  std::string encoding_of(const cpu::Code& code, const cpu::Use& use) const {
    const bool is_thumb = file_.machine == EM_ARM && use.address % 2 != 0;
    const unsigned unit = file_.machine == EM_X86_64 ? 1 : is_thumb ? 2 : 4;
    Strings pieces;
    for (unsigned at = 0; at < use.size; at += unit) {
      pieces.push_back(
          fmt::format("{:0{}x}", code.number(use.address - (is_thumb ? 1 : 0) + at, unit), 2 * unit));
    }
    return join(pieces, " ");
  }

  void add_use(const cpu::Use& use) {
    const auto index = graph_.function_at(use.address);
    const auto& function = graph_.functions[index];
    const auto verdict = use.guarded ? Verdict::chosen : verdict_on(function);
    for (auto rest = use.missing; rest != 0; rest &= rest - 1) {
      auto& cause = causes_[{verdict, rest & -rest}][index];
      if (cause.count++ != 0) continue;
      const auto& region = *listing_.region_of(use.address);
      cause.function = demangle(function.name);
      cause.instruction = listing_.decoder->name(region.code, use.address);
      cause.encoding = encoding_of(region.code, use);
      cause.section = region.name;
      cause.address = shown_address(use.address);
    }
  }

  std::string target_cpu() const {
    const auto& target = standard_.policy.target;
    return target.fpu.empty() ? target.cpu : target.cpu + " with " + target.fpu;
  }

  std::string rebuild() const {
    const auto& target = standard_.policy.target;
    return fmt::format("Build it with -march={}{}.", target.cpu,
                       target.fpu.empty() ? "" : " -mfpu=" + target.fpu);
  }

  void report_feature(Verdict verdict, cpu::Features feature, std::map<std::size_t, Cause>& by_function) {
    const std::string name(standard_.family->name_of(feature));
    Finding finding{.subject = name};
    for (auto& each : by_function) finding.causes.push_back(std::move(each.second));
    if (verdict == Verdict::always) {
      finding.rule = "cpu";
      finding.message = fmt::format("uses {}, which {} lacks (it takes {})", name, target_cpu(),
                                    standard_.family->providers_of(feature));
      finding.remedy = rebuild() + " If it tests the CPU first, pass --allow-function or --allow-file.";
      return report_.findings.push_back(std::move(finding));
    }
    finding.rule = verdict == Verdict::chosen ? "cpu-dispatch" : "cpu-allowed";
    finding.message = fmt::format("uses {} in code that is {}", name,
                                  verdict == Verdict::chosen ? "chosen at run time" : "allowed");
    report_.notes.push_back(std::move(finding));
  }

  // A linker gives a file the highest attributes of its parts, so code that is chosen at run time raises
  // them.
  bool has_optional_code() const {
    return allowed_file_ ||
           std::ranges::any_of(causes_,
                               [](const auto& each) { return each.first.first != Verdict::always; }) ||
           (file_.is_object() && !graph_.functions.empty() &&
            std::ranges::all_of(graph_.functions, &cpu::Function::chosen));
  }

  void check_declarations() {
    for (const auto& declared : cpu::declared_needs(file_)) {
      if ((declared.features & ~standard_.features) == 0) continue;
      const bool excused = !declared.enforced && has_optional_code();
      (excused ? report_.notes : report_.findings)
          .push_back({"cpu-attribute", declared.level,
                      fmt::format("was built{} for {}, says its {}, and the target is {}",
                                  excused ? " in part" : "", declared.level, declared.source, target_cpu()),
                      excused ? "" : rebuild()});
    }
  }

  const elf::File& file_;
  FileReport& report_;
  const cpu::Listing& listing_;
  const cpu::CallGraph& graph_;
  const Standard& standard_;
  bool allowed_file_;
  const cpu::Function* last_function_ = nullptr;
  Verdict last_verdict_ = Verdict::always;
  std::map<std::pair<Verdict, cpu::Features>, std::map<std::size_t, Cause>> causes_;
};

}  // namespace

void check_instructions(std::span<const Binary> binaries, const Standard& standard) {
  if (standard.family == nullptr) return;
  std::vector<cpu::Listing> listings;
  for (const auto& binary : binaries) listings.push_back(cpu::list_code(binary.file, standard.features));
  std::vector<cpu::CallGraph> graphs(binaries.size());
  if (std::ranges::any_of(listings, [](const auto& listing) { return !listing.uses.empty(); })) {
    for (std::size_t i = 0; i < binaries.size(); ++i)
      graphs[i] = cpu::make_call_graph(binaries[i].file, listings[i]);
    cpu::mark_chosen(graphs);
  }
  for (std::size_t i = 0; i < binaries.size(); ++i)
    InstructionCheck(binaries[i], listings[i], graphs[i], standard).run();
}

}  // namespace rootsmith::audit
