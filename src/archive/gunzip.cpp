#include "archive/gunzip.hpp"

#define ZLIB_CONST
#include <zlib.h>

#include <algorithm>
#include <memory>

#include "archive/damaged.hpp"
#include "base/text.hpp"

namespace rootsmith::archives {
namespace {

class Inflater {
 public:
  Inflater(Pull stream, std::string name)
      : name_(std::move(name)),
        stream_(std::move(stream)),
        pending_(stream_()),
        is_gzip_(pending_.starts_with("\x1f\x8b")) {
    constexpr int gzip_only = MAX_WBITS + 16;
    if (inflateInit2(&state_, gzip_only) != Z_OK) throw std::bad_alloc();
  }
  Inflater(const Inflater&) = delete;
  ~Inflater() { inflateEnd(&state_); }

  std::string_view next() {
    while (true) {
      if (pending_.empty()) pending_ = stream_();
      if (!is_gzip_) return std::exchange(pending_, {});
      if (pending_.empty() && !in_member_) return {};
      // Zeros may pad the end.
      if (!in_member_) pending_.remove_prefix(std::min(pending_.find_first_not_of('\0'), pending_.size()));
      if (pending_.empty() && !in_member_) continue;
      if (const auto piece = inflate_some(); !piece.empty()) return piece;
    }
  }

 private:
  std::string_view inflate_some() {
    state_.next_in = reinterpret_cast<const Bytef*>(pending_.data());
    state_.avail_in = static_cast<uInt>(pending_.size());
    state_.next_out = reinterpret_cast<Bytef*>(buffer_.data());
    state_.avail_out = static_cast<uInt>(buffer_.size());
    const int status = inflate(&state_, Z_NO_FLUSH);
    if (status == Z_BUF_ERROR) throw damaged(name_, "its gzip stream is cut short");
    if (status != Z_OK && status != Z_STREAM_END) throw damaged(name_, "gzip: " + text_or_empty(state_.msg));
    pending_.remove_prefix(pending_.size() - state_.avail_in);
    in_member_ = status == Z_OK;
    if (!in_member_) inflateReset(&state_);
    return {buffer_.data(), buffer_.size() - state_.avail_out};
  }

  std::string name_;
  Pull stream_;
  std::string_view pending_;
  bool is_gzip_;
  bool in_member_ = false;
  z_stream state_{};
  std::string buffer_ = std::string(1 << 17, '\0');
};

}  // namespace

Pull gunzipped(Pull stream, const std::string& name) {
  return [inflater = std::make_shared<Inflater>(std::move(stream), name)] { return inflater->next(); };
}

}  // namespace rootsmith::archives
