#pragma once

#include <optional>
#include <queue>

#include "cpu/listing.hpp"

namespace rootsmith::cpu {

// Follows the flow of control into a Listing, and remembers which bytes are code and which are data.
class Walker : private Trail, private Marks {
 public:
  Walker(Listing& listing, Features available, bool is_arm);

  // For a file that says that it has no Thumb-2: a guess that meets some has taken ARM code or data for
  // Thumb.
  bool rules_out_thumb2 = false;

  void mark_function(std::uint64_t address);
  void mark_data(std::uint64_t address, std::uint64_t size);
  // Decodes what is known to be all code.
  void sweep(std::uint64_t address, std::uint64_t size);
  // Follows what is known to be an instruction.
  void follow(std::uint64_t address);
  // Follows what may be an instruction, and undoes that unless the bytes make sense as code with
  // `least_evidence`. With `wary`, it also refuses a start in ARMv8, VFP or NEON code that the target lacks,
  // because constants often look like such code.
  bool attempt(std::uint64_t address, int least_evidence, bool wary = false);
  // Follows the calls that have been found so far, and theirs.
  void follow_calls();

  // The first byte from here on that is neither code nor data, or the region's end.
  std::uint64_t next_unknown(const Region& region, std::uint64_t address) const;
  bool is_instruction(std::uint64_t address) const;
  // An instruction that the one before it does not lead to.
  bool may_start_function(std::uint64_t address) const;
  bool is_data(std::uint64_t address) const;
  // Whether the last instruction before an address is Thumb.
  bool follows_thumb(const Region& region, std::uint64_t address) const;
  // Whether the last walk led into the middle of a function that was known before.
  bool joined() const { return joined_; }

 private:
  void jump(std::uint64_t target) override;
  void call(std::uint64_t target) override;
  void data(std::uint64_t address, std::uint64_t size) override;
  void pointer(std::uint64_t address) override;
  void store(std::uint64_t address) override;

  std::uint64_t byte_of(std::uint64_t address) const {
    return is_arm_ ? address & ~std::uint64_t{1} : address;
  }
  std::uint8_t start_mark(std::uint64_t address) const {
    return first | (is_arm_ && address % 2 != 0 ? thumb : 0);
  }
  std::uint8_t* marks_at(const Region& region, std::uint64_t byte);
  std::uint8_t mark_at(std::uint64_t byte) const;
  void set(std::uint8_t& mark, std::uint8_t bits) {
    guessing_ ? set_for_now(mark, bits) : void(mark |= bits);
  }
  void set_for_now(std::uint8_t& mark, std::uint8_t bits);
  void weigh_target(std::uint64_t target);
  void record(const Step& step, std::uint8_t* marks);
  void walk_straight(std::uint64_t address);

  Listing& listing_;
  Features available_;
  bool is_arm_;
  std::vector<std::vector<std::uint8_t>>& marks_;
  std::vector<std::uint64_t> jumps_;
  std::vector<std::uint64_t> calls_;
  // On ARM, a call that never returns may have constants right behind it. These wait, lowest first, until
  // the loads of those constants have been seen.
  std::vector<std::uint64_t> new_returns_;
  std::priority_queue<std::uint64_t, std::vector<std::uint64_t>, std::greater<>> returns_;

  std::uint64_t here_ = 0;
  bool guessing_ = false;
  bool wary_ = false;
  bool nonsense_ = false;
  bool joined_ = false;
  int evidence_ = 0;
  std::size_t walked_ = 0;
  std::vector<std::pair<std::uint8_t*, std::uint8_t>> undo_;
  // Bounds the work on wrong guesses, which would be quadratic at worst.
  std::int64_t patience_ = 1 << 16;
  std::size_t most_references_ = 1 << 16;
};

}  // namespace rootsmith::cpu
