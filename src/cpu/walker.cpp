#include "cpu/walker.hpp"

#include <cstring>

#include "elf/bytes.hpp"

namespace rootsmith::cpu {

Walker::Walker(Listing& listing, Features available, bool is_arm)
    : listing_(listing), available_(available), is_arm_(is_arm), marks_(listing.marks) {
  for (const auto& region : listing.regions) {
    marks_.emplace_back(region.code.bytes.size());
    most_references_ += 2 * region.code.bytes.size();
    patience_ += 16 * static_cast<std::int64_t>(region.code.bytes.size());
  }
  // Reserving too much is cheap, as unused pages cost nothing, and it saves copying when the list grows.
  listing.references.reserve(most_references_ / 16);
}

std::uint8_t* Walker::marks_at(const Region& region, std::uint64_t byte) {
  return marks_[&region - listing_.regions.data()].data() + (byte - region.code.start);
}

std::uint8_t Walker::mark_at(std::uint64_t byte) const {
  const auto* region = listing_.region_of(byte);
  return region != nullptr ? marks_[region - listing_.regions.data()][byte - region->code.start] : 0;
}

void Walker::set_for_now(std::uint8_t& mark, std::uint8_t bits) {
  undo_.emplace_back(&mark, mark);
  mark |= bits | fresh;
}

void Walker::mark_function(std::uint64_t address) {
  const auto* region = listing_.region_of(byte_of(address));
  if (region == nullptr || (*marks_at(*region, byte_of(address)) & entry) != 0) return;
  *marks_at(*region, byte_of(address)) |= entry;
  listing_.functions.push_back(address);
}

void Walker::mark_data(std::uint64_t address, std::uint64_t size) {
  const auto* region = listing_.region_of(address);
  if (region == nullptr) return;
  auto* marks = marks_at(*region, address);
  size = std::min(size, region->code.end() - address);
  for (std::uint64_t i = 0; i < size && (marks[i] & entry) == 0; ++i) {
    if (guessing_ && (marks[i] & fresh) != 0 && (marks[i] & constant) == 0) nonsense_ = true;
    set(marks[i], constant);
  }
}

bool Walker::is_instruction(std::uint64_t address) const {
  return (mark_at(byte_of(address)) & (first | thumb | constant)) == start_mark(address);
}

bool Walker::may_start_function(std::uint64_t address) const {
  return is_instruction(address) && (mark_at(byte_of(address)) & run_into) == 0;
}

bool Walker::is_data(std::uint64_t address) const { return (mark_at(byte_of(address)) & constant) != 0; }

std::uint64_t Walker::next_unknown(const Region& region, std::uint64_t address) const {
  const auto& marks = marks_[&region - listing_.regions.data()];
  auto index = address - region.code.start;
  // Most bytes are known, so eight are passed at a time.
  for (std::uint64_t eight = 0; index + 8 <= marks.size(); index += 8) {
    constexpr std::uint64_t each = 0x0101010101010101;
    std::memcpy(&eight, &marks[index], 8);
    if ((((eight & each * (first | rest | constant)) + each * 0x7f) & each * 0x80) != each * 0x80) break;
  }
  while (index < marks.size() && (marks[index] & (first | rest | constant)) != 0) ++index;
  return region.code.start + std::min<std::uint64_t>(index, marks.size());
}

bool Walker::follows_thumb(const Region& region, std::uint64_t address) const {
  const auto& marks = marks_[&region - listing_.regions.data()];
  const auto index = address - region.code.start;
  for (std::uint64_t back = 1; back <= index && back < 1024; ++back) {
    if ((marks[index - back] & first) != 0) return (marks[index - back] & thumb) != 0;
  }
  return false;
}

void Walker::weigh_target(std::uint64_t target) {
  if (!guessing_) return;
  const auto mark = mark_at(byte_of(target));
  if (is_instruction(target)) {
    if ((mark & fresh) == 0) evidence_ += (mark & entry) != 0 ? 2 : 1;
  } else if ((mark & (first | rest | constant)) != 0 || listing_.region_of(byte_of(target)) == nullptr) {
    nonsense_ = true;
  }
}

void Walker::jump(std::uint64_t target) {
  if (listing_.references.size() > most_references_) throw_damaged("its switch tables overlap");
  weigh_target(target);
  joined_ |= guessing_ && (mark_at(byte_of(target)) & (first | entry | fresh)) == first;
  jumps_.push_back(target);
  listing_.references.push_back({here_, Reference::Kind::jump, target});
}

void Walker::call(std::uint64_t target) {
  weigh_target(target);
  calls_.push_back(target);
  listing_.references.push_back({here_, Reference::Kind::call, target});
}

void Walker::data(std::uint64_t address, std::uint64_t size) {
  mark_data(address, size);
  listing_.references.push_back({here_, Reference::Kind::load, address});
}

void Walker::pointer(std::uint64_t address) {
  listing_.references.push_back({here_, Reference::Kind::pointer, address});
}

void Walker::store(std::uint64_t address) {
  listing_.references.push_back({here_, Reference::Kind::store, address});
}

void Walker::record(const Step& step, std::uint8_t* marks) {
  set(marks[0], start_mark(here_));
  std::uint8_t before = 0;
  for (unsigned i = 1; i < step.size; ++i) {
    before |= marks[i];
    set(marks[i], rest);
  }
  nonsense_ |= (before & (first | constant)) != 0;
  if (const auto missing = step.needs & ~available_; missing != 0) {
    listing_.uses.push_back(
        {here_, missing, step.guarded ? missing : 0, static_cast<std::uint8_t>(step.size)});
  }
  if (step.probes) listing_.probes.push_back(here_);
}

void Walker::sweep(std::uint64_t address, std::uint64_t size) {
  const auto* region = listing_.region_of(byte_of(address));
  for (here_ = address; region != nullptr && here_ - address < size && region->code.holds(byte_of(here_));) {
    const auto step = listing_.decoder->decode(region->code, here_, *this);
    if (step.flow != Flow::invalid) record(step, marks_at(*region, byte_of(here_)));
    here_ += step.size;
  }
  jumps_.clear();
}

void Walker::walk_straight(std::uint64_t address) {
  const auto* region = listing_.region_of(byte_of(address));
  // Anything may come after a call that never returns.
  bool may_end = false;
  for (here_ = address; region != nullptr && !(guessing_ && nonsense_);) {
    const auto byte = byte_of(here_);
    auto* marks = region->code.holds(byte) ? marks_at(*region, byte) : nullptr;
    if (marks != nullptr && (*marks & entry) != 0 && here_ != address && !may_end) {
      listing_.references.push_back(
          {here_ - 2, Reference::Kind::jump, here_});  // it runs on into another function
    }
    if (marks == nullptr || (*marks & (first | rest | constant)) != 0) {
      if (!guessing_ || here_ == address || may_end) return;
      nonsense_ |= marks == nullptr || !is_instruction(here_) || (*marks & entry) != 0;
      joined_ |= !nonsense_ && (*marks & fresh) == 0;
      return;
    }
    const auto step = listing_.decoder->decode(region->code, here_, *this);
    if (step.flow == Flow::invalid) {
      nonsense_ |= !may_end;
      return;
    }
    nonsense_ |= guessing_ && rules_out_thumb2 && here_ % 2 != 0 && (step.needs & arm::thumb2) != 0;
    record(step, marks);
    if (here_ != address && !may_end) set(*marks, run_into);
    // A table in front of a function would else pass for its first instructions.
    const bool odd_start = ++walked_ <= 4 && (step.needs & ~available_) != 0;
    nonsense_ |= wary_ && (step.evidence < -1 || (odd_start && (step.needs & ~available_) >= arm::v8));
    evidence_ += step.evidence < 0 ? 2 * step.evidence : odd_start && !is_arm_ ? -1 : step.evidence;
    if (step.flow == Flow::stop) return;
    may_end = step.flow == Flow::call || (may_end && listing_.decoder->padding(region->code, byte) != 0);
    here_ += step.size;
    if (is_arm_ && step.flow == Flow::call) return new_returns_.push_back(here_);
  }
}

void Walker::follow(std::uint64_t address) {
  nonsense_ = joined_ = false;
  evidence_ = 0;
  walked_ = 0;
  for (jumps_ = {address}; !jumps_.empty() && !(guessing_ && nonsense_);) {
    const auto next = jumps_.back();
    jumps_.pop_back();
    walk_straight(next);
  }
}

bool Walker::attempt(std::uint64_t address, int least_evidence, bool wary) {
  if (patience_ < 0) return false;
  wary_ = wary;
  const auto uses = listing_.uses.size(), references = listing_.references.size();
  const auto probes = listing_.probes.size(), calls = calls_.size(), returns = new_returns_.size();
  guessing_ = true;
  follow(address);
  guessing_ = false;
  const bool accepted = !nonsense_ && walked_ > 0 && evidence_ >= least_evidence;
  for (auto change = undo_.rbegin(); change != undo_.rend(); ++change) {
    *change->first = accepted ? *change->first & ~fresh : change->second;
  }
  if (!accepted) {
    patience_ -= static_cast<std::int64_t>(walked_);
    listing_.uses.resize(uses);
    listing_.references.resize(references);
    listing_.probes.resize(probes);
    calls_.resize(calls);
    new_returns_.resize(returns);
  }
  undo_.clear();
  return accepted;
}

void Walker::follow_calls() {
  constexpr int any_evidence = -4;
  while (!calls_.empty() || !new_returns_.empty() || !returns_.empty()) {
    for (const auto address : new_returns_) returns_.push(address);
    new_returns_.clear();
    if (calls_.empty()) {
      const auto address = returns_.top();
      returns_.pop();
      attempt(address, any_evidence);
    } else {
      const auto address = calls_.back();
      calls_.pop_back();
      if (!is_data(address)) mark_function(address);
      follow(address);
    }
  }
}

}  // namespace rootsmith::cpu
