#include "net/retries.hpp"

#include <curl/curl.h>

#include <charconv>

#include "base/interrupt.hpp"
#include "base/progress.hpp"

namespace rootsmith::net {
namespace {

constexpr int most_fruitless_attempts = 4;
constexpr int most_attempts = 100;

}  // namespace

TransferError busy_error(const Response& response, const std::string& message) {
  const auto text = response.header("retry-after");
  std::optional<std::int64_t> seconds;
  if (std::uint32_t number = 0;
      std::from_chars(text.data(), text.data() + text.size(), number).ec == std::errc()) {
    seconds = number;
  } else if (const auto date = curl_getdate(text.c_str(), nullptr); date >= 0) {
    seconds = std::max<std::int64_t>(date - std::time(nullptr), 0);
  } else if (response.status == 429) {
    seconds = 0;
  }
  TransferError error(message + (seconds > 0 ? ", and asks to wait " + std::to_string(*seconds) + "s" : ""),
                      true);
  if (seconds) error.asked_wait = std::chrono::seconds(*seconds);
  return error;
}

bool Retries::wait_after(const TransferError& error) {
  if (!error.transient() || ++attempts_ == most_attempts) return false;
  if (!error.asked_wait) {
    if (++fruitless_ == most_fruitless_attempts) return false;
    pause_for(settings_.first_retry_pause * (1 << fruitless_) / 2);
    return true;
  }
  const auto pause = std::max<std::chrono::milliseconds>(
      *error.asked_wait, settings_.first_retry_pause * (1 << std::min(attempts_, 7)));
  if ((waited_ += pause) > settings_.busy_limit) return false;
  if (pause >= std::chrono::seconds(5)) progress::note(std::string(error.what()) + "; waiting");
  pause_for(pause);
  return true;
}

}  // namespace rootsmith::net
