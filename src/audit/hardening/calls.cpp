// A file with no stack protector may only have no function that needs one, and a plain strcpy may only have a
// buffer of unknown size. The code tells them apart:
//
//     lea  rdi, [rsp+8]     the address of a local array,
//     call strcpy           goes to a plain strcpy, so both protections were off
//
// This is a forward data-flow analysis in one pass over the code. For what holds on every path, it forgets at
// each label all but the registers that hold only stack addresses. For what holds on some path, it follows
// the one that falls through. Both miss values that pass through memory.
#include "audit/hardening/calls.hpp"

#include <elf.h>

#include <set>

#include "audit/hardening/machine.hpp"
#include "elf/records.hpp"

namespace rootsmith::audit::hardening {
namespace {

std::string_view text_at(const elf::File& file, const elf::Extent& extent) {
  if (file.sections.empty()) return file.loaded_at(extent.start).substr(0, extent.size);
  if (file.is_object()) return file.bytes.substr(std::min(extent.start, file.bytes.size()), extent.size);
  for (const auto& section : file.sections) {
    if (section.name.starts_with(".text") && extent.start - section.address < section.bytes.size())
      return section.bytes.substr(extent.start - section.address, extent.size);
  }
  return {};
}

const Machine* machine_of(const elf::File& file) {
  if (file.bits != 64 || file.big_endian) return nullptr;
  return file.machine == EM_X86_64 ? &x86_64 : file.machine == EM_AARCH64 ? &aarch64 : nullptr;
}

// 0 if it is not found.
std::uint64_t address_of_main(const elf::File& file) {
  const auto* machine = machine_of(file);
  if (machine == nullptr || !file.is_program()) return 0;
  const auto step = machine->find_main(file.loaded_at(file.entry), file.entry);
  const auto pointer = std::ranges::find(file.relocations, step.slot, &elf::Relocation::address);
  return pointer != file.relocations.end() ? pointer->addend.value_or(0) : step.target;
}

// The registers that calls preserve and that only ever hold a stack address, such as the frame pointer.
std::uint32_t fixed_registers(const Machine& machine, const std::vector<Step>& steps) {
  auto fixed = machine.kept_by_calls;
  for (const auto& step : steps) {
    if (!step.restores) fixed &= ~step.overwritten;
    if (step.kind == Step::Kind::copy && step.from != machine.stack_pointer) fixed &= ~(1U << step.to);
  }
  return fixed;
}

class Registers {
 public:
  Registers(const Machine& machine, std::uint32_t fixed) : machine_(machine), fixed_(fixed) {
    forget(~0U);
    for (const auto argument : machine.arguments) values_[argument] = ++last_;
  }

  void forget(std::uint32_t registers) {
    for (unsigned i = 0; i < values_.size(); ++i) {
      if (((registers & ~fixed_) >> i & 1) != 0) values_[i] = unknown;
    }
    values_[machine_.stack_pointer] = on_stack;
  }

  void apply(const Step& step) {
    for (unsigned i = 0; i < values_.size(); ++i) {
      const auto value = values_[i];
      if ((step.compared >> i & 1) != 0 && value != on_stack) std::ranges::replace(values_, value, unknown);
    }
    if (step.kind == Step::Kind::copy) values_[step.to] = values_[step.from];
    forget(step.kind == Step::Kind::jump   ? ~0U
           : step.kind == Step::Kind::call ? ~machine_.kept_by_calls
                                           : step.overwritten);
    if (step.kind == Step::Kind::call) values_[machine_.result] = ++last_;
  }

  Call::Value argument(std::size_t index) const {
    const auto value = values_[machine_.arguments[index]];
    return value == unknown    ? Call::Value::unknown
           : value == on_stack ? Call::Value::stack_address
                               : Call::Value::unchecked;
  }

 private:
  // Each higher number stands for one unchecked value, so that a comparison clears its copies too.
  static constexpr unsigned unknown = 0, on_stack = 1;

  const Machine& machine_;
  std::uint32_t fixed_;
  std::array<unsigned, 32> values_{};
  unsigned last_ = on_stack;
};

}  // namespace

std::vector<Function> functions_of(const elf::File& file) {
  std::map<std::uint64_t, Function> found;
  for (const auto& symbol : file.is_stripped() ? file.dynamic_symbols : file.symbols) {
    if (symbol.type != STT_FUNC || !symbol.defined || symbol.size == 0) continue;
    found.try_emplace(symbol.address,
                      Function{symbol.name, symbol.address, text_at(file, {symbol.address, symbol.size}),
                               symbol.binding != STB_LOCAL});
  }
  for (const auto& extent : file.is_stripped() ? elf::unwind_extents(file) : std::vector<elf::Extent>())
    found.try_emplace(extent.start, Function{"", extent.start, text_at(file, extent)});
  if (const auto main = found.find(address_of_main(file)); main != found.end() && main->second.name.empty()) {
    main->second.name = "main";
    main->second.is_global = true;
  }
  std::vector<Function> functions;
  for (const auto& [address, function] : found) {
    if (!function.code.empty() && !(file.is_program() && address == file.entry))
      functions.push_back(function);
  }
  return functions;
}

CallReader::CallReader(const elf::File& file) : file_(file), machine_(machine_of(file)) {
  const auto& named = file.is_object() ? file.symbols : file.dynamic_symbols;
  for (const auto& relocation : file.relocations) {
    if (relocation.symbol != 0 && relocation.symbol < named.size())
      relocated_[relocation.address] = named[relocation.symbol].name;
  }
  for (const auto& symbol : file.symbols) {
    if (symbol.type != STT_FUNC || !symbol.defined) continue;
    // A libc has several names for a function, of which the shortest is the public one.
    auto& name = functions_[symbol.address];
    if (name.empty() || symbol.name.size() < name.size()) name = symbol.name;
  }
}

std::string_view CallReader::name_at(std::uint64_t address) const {
  if (const auto found = functions_.find(address); found != functions_.end()) return found->second;
  const auto found = relocated_.find(machine_->slot_of_stub(file_.loaded_at(address), address));
  return found != relocated_.end() ? found->second : "";
}

bool CallReader::has_landing_pad(const Function& function) const {
  return can_read() && machine_->has_landing_pad(function.code);
}

std::vector<Call> CallReader::calls_in(const Function& function) const {
  if (!can_read()) return {};
  std::vector<Step> steps;
  std::set<std::uint64_t> labels;
  bool grows_frame = false;
  for (std::size_t at = 0; at < function.code.size(); at += steps.back().size) {
    const auto step = machine_->read(function.code.substr(at), function.address + at);
    if (!step) break;
    steps.push_back(*step);
    if (step->kind != Step::Kind::call) labels.insert(step->target);
    grows_frame |= step->grows_frame;
  }
  std::vector<Call> calls;
  Registers registers(*machine_, fixed_registers(*machine_, steps));
  auto falling_through = registers;
  auto address = function.address;
  for (const auto& step : steps) {
    if (labels.contains(address)) registers.forget(~0U);
    std::string_view callee;
    if (step.kind == Step::Kind::call || step.kind == Step::Kind::jump) {
      const auto own = file_.is_object() ? relocated_.lower_bound(address) : relocated_.find(step.slot);
      const bool is_relocated =
          own != relocated_.end() && (!file_.is_object() || own->first < address + step.size);
      callee = is_relocated ? own->second : file_.is_object() ? "" : name_at(step.target);
    }
    if (step.kind == Step::Kind::call || !callee.empty()) {
      auto& call = calls.emplace_back(Call{.callee = callee, .has_variable_frame = grows_frame});
      for (std::size_t i = 0; i < call.arguments.size(); ++i) {
        call.arguments[i] = registers.argument(i);
        call.passes_stack_address |= falling_through.argument(i) == Call::Value::stack_address;
      }
    }
    registers.apply(step);
    falling_through.apply(step);
    address += step.size;
  }
  return calls;
}

}  // namespace rootsmith::audit::hardening
