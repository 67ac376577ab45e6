#include <elf.h>
#include <fmt/format.h>

#include "audit/rules/rules.hpp"
#include "base/shell_patterns.hpp"
#include "cpu/choices.hpp"
#include "cpu/declared.hpp"
#include "elf/go.hpp"

namespace rootsmith::audit {
namespace {

enum class Runs { always, chosen, allowed };

// libatomic holds variants for newer CPUs even where it was built with no resolver that could pick them.
bool is_variant_in_libatomic(const elf::File& file, const cpu::Node& function) {
  if (function.is_exported) return false;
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
bool is_step_of_libunwind(const cpu::Node& function) {
  return function.name.starts_with("_ZN9libunwind17DwarfInstructions");
}

// Go's library picks its assembly by the CPU, often by ways that no analysis can follow, such as the length
// of a string. What Go compiles shows the level that a program was built for. Elsewhere even the assembly has
// a floor.
std::vector<elf::Extent> assembly_that_go_picks(const elf::File& file) {
  const bool has_no_floor = file.machine == EM_X86_64 || file.machine == EM_AARCH64;
  return has_no_floor ? elf::assembly_of_go_library(file) : std::vector<elf::Extent>();
}

// vstm %v24, %v31, on the stack.
bool saves_vector_arguments(const cpu::Code& code, std::uint64_t address) {
  return (code.number(address, 4) & 0xf0ffff) == 0xf08fe7 && code.number(address + 4, 2) == 0x3e0c;
}

class InstructionCheck {
 public:
  InstructionCheck(const Binary& binary, const cpu::Analysed& analysed, const Policy& policy, Names& names)
      : file_(binary.file),
        report_(*binary.report),
        listing_(analysed.listing),
        graph_(analysed.graph),
        policy_(policy),
        names_(names),
        allowed_file_(matches_path(policy.allowed_files, report_.path, report_.member)) {
    const bool has_malloc = !listing_.uses.empty() && holds_glibc_malloc(file_);
    const auto picked_by_go = assembly_that_go_picks(file_);
    std::optional<std::size_t> trampoline;
    for (auto use : listing_.uses) {
      // Only glibc's loader saves all the vector arguments, in trampolines for the CPUs that have them.
      if (file_.machine == EM_S390 &&
          saves_vector_arguments(listing_.region_of(use.address)->code, use.address))
        trampoline = graph_.function_at(use.address);
      use.guarded |= trampoline && trampoline == graph_.function_at(use.address);
      if (file_.machine == EM_AARCH64 && use.missing == cpu::a64::memtag)
        use.guarded |= has_malloc || is_step_of_libunwind(graph_.nodes[graph_.function_at(use.address)]);
      use.guarded |= elf::is_within(picked_by_go, use.address);
      add_use(use);
    }
  }

  // Whether the names of its functions could change or explain a finding.
  bool wants_names() const {
    return !file_.is_object() && file_.is_stripped() &&
           std::ranges::any_of(causes_, [](const auto& each) { return each.first.first == Runs::always; });
  }

  void report(const Panel& panel) const {
    for (const auto& standard : panel.standards) {
      Judgement judgement;
      for (const auto& [key, by_function] : causes_) {
        if ((key.second & standard.features) == 0)
          report_feature(key.first, key.second, by_function, standard, judgement);
      }
      if (!listing_.regions.empty()) check_declarations(standard, judgement);
      std::move(judgement).add_to(report_, standard);
    }
    report_.undecoded_bytes = listing_.undecoded_bytes;
    if (listing_.undecoded_bytes == 0) return;
    report_.notes.push_back(
        {"undecoded", "",
         fmt::format("{} bytes of its executable sections could not be told to be code, and were not checked",
                     listing_.undecoded_bytes)});
  }

 private:
  std::uint64_t shown_address(std::uint64_t address) const {
    if (file_.machine == EM_ARM) address &= ~std::uint64_t{1};
    return address - (file_.is_object() ? listing_.region_of(address)->code.start : 0);
  }

  Runs verdict_on(const cpu::Node& function) {
    if (&function == last_function_) return last_verdict_;
    const std::string name(function.name);
    const auto& allowed = policy_.allowed_functions;
    const auto is_allowed = [&] {
      return allowed_file_ ||
             (!name.empty() && (matches_any(allowed, name) || matches_any(allowed, demangle(name)) ||
                                (!file_.is_object() && names_.is_of_allowed_object(name))));
    };
    last_function_ = &function;
    const bool is_chosen = function.chosen || is_variant_in_libatomic(file_, function);
    return last_verdict_ = is_chosen ? Runs::chosen : is_allowed() ? Runs::allowed : Runs::always;
  }

  // As objdump prints it.
  std::string encoding_of(const cpu::Code& code, const cpu::Use& use) const {
    const bool is_thumb = file_.machine == EM_ARM && use.address % 2 != 0;
    const unsigned unit = file_.big_endian || cpu::family_of(file_.machine)->unit == 1 ? 1
                          : is_thumb                                                   ? 2
                                     : std::min(use.size, 4U);
    Strings pieces;
    for (unsigned at = 0; at < use.size; at += unit) {
      pieces.push_back(
          fmt::format("{:0{}x}", code.number(use.address - (is_thumb ? 1 : 0) + at, unit), 2 * unit));
    }
    return join(pieces, " ");
  }

  void add_use(const cpu::Use& use) {
    const auto index = graph_.function_at(use.address);
    const auto& function = graph_.nodes[index];
    const auto verdict = use.guarded ? Runs::chosen : verdict_on(function);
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

  static std::string cpu_of(const Standard& standard) {
    const auto& target = standard.platform.target;
    return target.fpu.empty() ? target.cpu : target.cpu + " with " + target.fpu;
  }

  static std::string rebuild(const Standard& standard) {
    const auto& target = standard.platform.target;
    return fmt::format("Build it with {}{}{}.", standard.family->option, target.cpu,
                       target.fpu.empty() ? "" : " -mfpu=" + target.fpu);
  }

  static void report_feature(Runs verdict, cpu::Features feature,
                             const std::map<std::size_t, Cause>& by_function, const Standard& standard,
                             Judgement& judgement) {
    const std::string name(standard.family->name_of(feature));
    Finding finding{.subject = name};
    for (const auto& each : by_function) finding.causes.push_back(each.second);
    if (verdict == Runs::always) {
      finding.rule = "cpu";
      finding.message = fmt::format("uses {}, which {} lacks (it takes {})", name, cpu_of(standard),
                                    standard.family->providers_of(feature));
      finding.remedy =
          rebuild(standard) + " If it tests the CPU first, pass --allow-function" +
          (finding.causes[0].function.empty() ? ", with --debug for the names." : " or --allow-file.");
      return judgement.findings.push_back(std::move(finding));
    }
    finding.rule = verdict == Runs::chosen ? "cpu-dispatch" : "cpu-allowed";
    finding.message = fmt::format("uses {} in code that is {}", name,
                                  verdict == Runs::chosen ? "chosen at run time" : "allowed");
    judgement.notes.push_back(std::move(finding));
  }

  // A linker gives a file the highest attributes of its parts, so code that is chosen at run time raises
  // them.
  bool has_optional_code() const {
    return allowed_file_ ||
           std::ranges::any_of(causes_, [](const auto& each) { return each.first.first != Runs::always; }) ||
           (file_.is_object() && graph_.function_count != 0 &&
            std::ranges::all_of(std::span(graph_.nodes).first(graph_.function_count), &cpu::Node::chosen));
  }

  void check_declarations(const Standard& standard, Judgement& judgement) const {
    for (const auto& declared : cpu::declared_needs(file_)) {
      if ((declared.features & ~standard.features) == 0) continue;
      const bool excused = !declared.enforced && has_optional_code();
      (excused ? judgement.notes : judgement.findings)
          .push_back(
              {"cpu-attribute", declared.level,
               fmt::format("was built{} for {}, says its {}, and the target is {}", excused ? " in part" : "",
                           declared.level, declared.source, cpu_of(standard)),
               excused ? "" : rebuild(standard)});
    }
  }

  const elf::File& file_;
  FileReport& report_;
  const cpu::Listing& listing_;
  const cpu::CallGraph& graph_;
  const Policy& policy_;
  Names& names_;
  bool allowed_file_;
  const cpu::Node* last_function_ = nullptr;
  Runs last_verdict_ = Runs::always;
  std::map<std::pair<Runs, cpu::Features>, std::map<std::size_t, Cause>> causes_;
};

std::vector<cpu::Analysed> analyse(std::span<const Binary> binaries, cpu::Features available) {
  std::vector<cpu::Analysed> all;
  for (const auto& binary : binaries) all.push_back({&binary.file, cpu::list_code(binary.file, available)});
  cpu::find_choices(all);
  return all;
}

// False if no file has them.
bool report_with_names(Binary binary, const Panel& panel, cpu::Features available, const Policy& policy,
                       Names& names) {
  const auto named = names.find(binary.file);
  if (!named) return false;
  const auto bytes = named->input->read_binary(named->path);
  try {
    binary.file.symbols = elf::read(bytes.view, elf::Detail::code).symbols;
  } catch (const Error& error) {
    throw Error(fmt::format("its names are in {}, and {}", named->input->display(named->path), error.what()));
  }
  InstructionCheck(binary, analyse({&binary, 1}, available)[0], policy, names).report(panel);
  return true;
}

}  // namespace

void check_instructions(std::span<const Binary> binaries, const Panel& panel, const Policy& policy,
                        Names& names) {
  if (panel.standards.empty() || panel.standards[0].family == nullptr) return;
  auto available = ~cpu::Features{0};
  for (const auto& standard : panel.standards) available &= standard.features;
  const auto analysed = analyse(binaries, available);
  for (std::size_t i = 0; i < binaries.size(); ++i) {
    const InstructionCheck check(binaries[i], analysed[i], policy, names);
    if (!check.wants_names() || !report_with_names(binaries[i], panel, available, policy, names))
      check.report(panel);
  }
}

}  // namespace rootsmith::audit
