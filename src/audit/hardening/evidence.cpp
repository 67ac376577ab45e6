#include "audit/hardening/evidence.hpp"

#include <elf.h>
#include <fmt/format.h>

#include <set>

#include "audit/hardening/calls.hpp"
#include "audit/rules/rules.hpp"
#include "base/pattern.hpp"
#include "base/shell_patterns.hpp"
#include "elf/bytes.hpp"

namespace rootsmith::audit::hardening {
namespace {

using State = Evidence::State;

bool holds_any(const elf::File& file, const yaml::Value& texts) {
  return std::ranges::any_of(texts.items, [&](const yaml::Value& each) {
    return ::memmem(file.bytes.data(), file.bytes.size(), each.text.data(), each.text.size()) != nullptr;
  });
}

bool is_listed(const yaml::Value& list, std::string_view name) {
  return std::ranges::count(list.items, name, &yaml::Value::text) > 0;
}

bool has_twin(std::string_view name) {
  return !name.empty() && std::ranges::any_of(knowledge()["checked"].items, [&](const yaml::Value& group) {
    return is_listed(group, name) || group.find(name) != nullptr;
  });
}

bool is_twin(std::string_view name) {
  return name.size() > 6 && name.starts_with("__") && name.ends_with("_chk") &&
         has_twin(name.substr(2, name.size() - 6));
}

bool is_protector(std::string_view name) {
  return name == "__stack_chk_fail" || name == "__stack_chk_fail_local" || name == "__stack_chk_guard";
}

// The pattern is bytes in hex, with a space between two.
bool holds_instruction(std::string_view code, const std::string& pattern) {
  const auto digit_fits = [](char wanted, unsigned digit) {
    return wanted == '?' || wanted == "0123456789abcdef"[digit];
  };
  const auto fits = [&](unsigned char byte, const std::string& wanted) {
    return digit_fits(wanted[0], byte >> 4) && digit_fits(wanted[1], byte & 15);
  };
  const auto bytes = split(pattern, ' ');
  return std::search(code.begin(), code.end(), bytes.begin(), bytes.end(), fits) != code.end();
}

// The bits of the property that every linked object must agree on: IBT and SHSTK, or BTI and PAC.
std::uint64_t marked_features(const elf::File& file) {
  const auto wanted =
      file.machine == EM_X86_64 ? GNU_PROPERTY_X86_FEATURE_1_AND : GNU_PROPERTY_AARCH64_FEATURE_1_AND;
  for (const auto& note : file.notes) {
    if (note.type != NT_GNU_PROPERTY_TYPE_0) continue;
    for (Cursor properties(note.bytes, file.big_endian); properties.rest().size() >= 8;) {
      const auto type = properties.number(4);
      auto value = properties.part((properties.number(4) + 7) / 8 * 8);
      if (type == wanted) return value.number(4) & 3;
    }
  }
  return 0;
}

class Examiner {
 public:
  Examiner(const elf::File& file, const target::Libc& libc)
      : file_(file),
        libc_(libc),
        reader_(file),
        is_static_(file.is_program() && file.libraries.empty()),
        holds_runtime_(is_static_ || (!file.is_object() && holds_any(file, knowledge()["runtime_marks"]))),
        functions_(functions_of(file)) {
    for (const auto& symbol : file.is_object() ? file.symbols : file.dynamic_symbols) {
      // A libc defines what other files import.
      if (!symbol.defined || is_protector(symbol.name) || is_twin(symbol.name)) imports_.insert(symbol.name);
    }
    std::ranges::copy_if(functions_, std::back_inserter(own_),
                         [&](const auto& each) { return is_own(each); });
  }

  Evidence stack_protector() const {
    if (std::ranges::any_of(imports_, is_protector) || loads_canary() ||
        (is_static_ && find_call([](const Call& call) { return is_protector(call.callee); })))
      return {State::present};
    // Its libc has the symbols in any case.
    if (is_static_ && !canary_loads()) return {State::unknown, "it is static"};
    if (const auto found = find_call([](const Call& call) {
          // The compiler copies a large argument so, and does not protect the copy.
          if (call.callee == "memcpy" && call.arguments[2] != Call::Value::unchecked) return false;
          return call.passes_stack_address;
        }))
      return {State::lacked, found->first + " passes on the address of a local variable"};
    if (reader_.can_read() || holds_runtime_)
      return unless_empty({State::unknown, "no function of its own is seen to need one"});
    const auto users = knowledge()["stack_users"].texts();
    for (const auto name : imports_) {
      if (matches_any(users, std::string(name))) return {State::lacked, fmt::format("it calls {}", name)};
    }
    return unless_empty({State::unknown, "its code is not read on this machine"});
  }

  Evidence fortify() const {
    if (std::ranges::any_of(imports_, is_twin) ||
        (is_static_ && find_call([](const Call& call) { return is_twin(call.callee); })))
      return {State::present};
    if (has_other_libc() || (!is_static_ && std::ranges::none_of(imports_, has_twin))) return {};
    for (const auto name : holds_runtime_ ? std::set<std::string_view>() : imports_) {
      if (is_always_checked(name)) return {State::lacked, fmt::format("it calls the plain {}", name)};
    }
    if (const auto found = find_call([&](const Call& call) { return would_be_checked(call); }))
      return {State::lacked, fmt::format("{} calls the plain {}", found->first, found->second)};
    return {State::unknown, "no call of its own is seen that the compiler could check"};
  }

  Evidence control_flow() const {
    if (!reader_.can_read()) return {};
    const auto marked = marked_features(file_);
    // On aarch64, the loader acts only on the first.
    if (marked == 3 || (marked == 1 && file_.machine == EM_AARCH64)) return {State::present};
    if (marked != 0) return {State::lacked, "it is marked for only one of the two kinds"};
    const auto judged = sure_of_a_pad();
    if (judged.empty()) return unless_empty({State::unknown, "no function of its own is seen to need them"});
    if (std::ranges::none_of(judged, [&](const Function& each) { return reader_.has_landing_pad(each); }))
      return {State::lacked, "no function of its own starts with a landing pad"};
    return {State::unknown, "its code has landing pads, but a start-up file or another part lacks the mark"};
  }

 private:
  // Whether the user's flags are sure to have applied to it.
  bool is_own(const Function& function) const {
    static const Pattern of_runtimes(knowledge()["runtime_functions"].text);
    if (is_static_) return function.name == "main";
    return (function.is_global || !holds_runtime_) && !of_runtimes.match(std::string(function.name));
  }

  const yaml::Value& canary_loads() const {
    const auto* architecture = architecture_of(file_);
    return knowledge()["canary_loads"][architecture != nullptr ? architecture->name : ""];
  }

  bool loads_canary() const {
    const auto patterns = canary_loads().texts();
    return std::ranges::any_of(is_static_ ? own_ : functions_, [&](const Function& function) {
      return std::ranges::any_of(patterns,
                                 [&](const auto& each) { return holds_instruction(function.code, each); });
    });
  }

  // With the flag, one of these has a pad. Others may have one without it, as parts of the libc do.
  std::vector<Function> sure_of_a_pad() const {
    if (const auto main = std::ranges::find(own_, "main", &Function::name); main != own_.end())
      return {*main};
    if (file_.is_program()) return functions_;
    auto exported = own_;
    std::erase_if(exported, [](const Function& each) { return !each.is_global; });
    return exported;
  }

  Evidence unless_empty(Evidence evidence) const {
    const auto is_code = [](const elf::Section& each) {
      return each.name.starts_with(".text") && each.size > 0;
    };
    return file_.sections.empty() || std::ranges::any_of(file_.sections, is_code) ? evidence : Evidence();
  }

  // The first of its own functions that makes such a call, and the callee.
  std::optional<std::pair<std::string, std::string_view>> find_call(
      const std::function<bool(const Call&)>& is_wanted) const {
    for (const auto& function : own_) {
      for (const auto& call : reader_.calls_in(function)) {
        if (!is_wanted(call)) continue;
        return std::pair(function.name.empty() ? fmt::format("the function at {:#x}", function.address)
                                               : demangle(function.name),
                         call.callee);
      }
    }
    return std::nullopt;
  }

  // Only glibc has checked functions. Its start-up files give a program a note of the oldest kernel.
  bool has_other_libc() const {
    if (file_.is_object()) return !libc_.is_usual;
    if (is_static_) return std::ranges::count(file_.notes, NT_GNU_ABI_TAG, &elf::Note::type) == 0;
    return std::ranges::any_of(target::Table::shipped().libcs(), [&](const target::Libc& libc) {
      return !libc.is_usual && std::ranges::any_of(file_.libraries, [&](std::string_view name) {
        return matches_any(libc.sonames, std::string(name));
      });
    });
  }

  bool may_keep_plain_printf() const {
    const auto& signs = knowledge()["plain_printf"];
    const auto is_cxx = [sources = signs["sources"].texts()](const elf::Symbol& symbol) {
      return symbol.name.starts_with("_Z") ||
             (symbol.type == STT_FILE && matches_any(sources, std::string(symbol.name)));
    };
    const auto comment = std::ranges::find(file_.sections, ".comment", &elf::Section::name);
    const bool is_of_compiler = comment != file_.sections.end()
                                    ? comment->bytes.find(signs["comment"].text) != std::string_view::npos
                                    : !imports_.contains(signs["symbol_of_others"].text);
    auto libraries = signs["libraries"].texts();
    if (file_.is_stripped()) append(libraries, signs["libraries_if_stripped"].texts());
    const auto is_of_cxx = [&](std::string_view name) { return matches_any(libraries, std::string(name)); };
    return is_of_compiler && (std::ranges::any_of(file_.symbols, is_cxx) ||
                              std::ranges::any_of(file_.dynamic_symbols, is_cxx) ||
                              std::ranges::any_of(file_.libraries, is_of_cxx));
  }

  bool may_have_lone_string_format() const {
    // The linker may have merged it into the end of a runtime's string.
    if (holds_runtime_) return true;
    constexpr std::string_view format("%s\0", 3);
    const auto bytes = file_.bytes;
    for (auto at = bytes.find(format, 1); at != bytes.npos; at = bytes.find(format, at + 1)) {
      if (bytes[at - 1] < '\t' || bytes[at - 1] > '~') return true;
    }
    return false;
  }

  bool is_always_checked(std::string_view name) const {
    const auto& checked = knowledge()["checked"];
    return (is_listed(checked["always"], name) ||
            (is_listed(checked["by_format"], name) && !may_have_lone_string_format())) &&
           (name.starts_with('v') || !may_keep_plain_printf());
  }

  bool would_be_checked(const Call& call) const {
    if (call.callee.empty()) return false;
    const auto& places = knowledge()["checked"]["by_buffer"][call.callee].items;
    if (places.empty()) return is_always_checked(call.callee);
    const auto argument = [&](std::size_t i) { return call.arguments.at(std::stoul(places[i].text)); };
    return !call.has_variable_frame && argument(0) == Call::Value::stack_address &&
           (places.size() == 1 || argument(1) == Call::Value::unchecked);
  }

  const elf::File& file_;
  const target::Libc& libc_;
  CallReader reader_;
  bool is_static_;
  bool holds_runtime_;
  std::vector<Function> functions_, own_;
  std::set<std::string_view> imports_;
};

}  // namespace

const yaml::Value& knowledge() {
  static const auto all = yaml::read_yaml(shipped_path("systems/common/hardening.yaml"));
  return all;
}

const yaml::Value& language_of(const elf::File& file) {
  static const yaml::Value none;
  for (const auto& language : knowledge()["languages"].items) {
    if (holds_any(file, language["marks"])) return language;
  }
  return none;
}

Compiled compiled_protections(const elf::File& file, const target::Libc& libc) {
  const Examiner examiner(file, libc);
  Compiled compiled{examiner.stack_protector(), examiner.fortify(), examiner.control_flow()};
  const auto& language = language_of(file);
  for (auto* each : {&compiled.stack_protector, &compiled.fortify, &compiled.control_flow}) {
    if (language && (each->state == State::lacked || each->state == State::unknown))
      *each = {State::unknown, fmt::format("{}'s compiler offers none", language.key)};
  }
  return compiled;
}

}  // namespace rootsmith::audit::hardening
