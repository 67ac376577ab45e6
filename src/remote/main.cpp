// rootsmith-remote serves one request from execute/remote_client.hpp. It reads the request from standard
// input, and prints the answer. A step's log goes to standard error.
#include <fmt/format.h>

#include <iostream>

#include "base/interrupt.hpp"
#include "remote/execution.hpp"
#include "store/transient_contents.hpp"

namespace rootsmith::remote {
namespace {

// A refused timeout is halved down to this. Below it, the server's own default is likely to be longer.
constexpr unsigned shortest_guess = 3600;

Blobs blobs_of(const tree::Tree& tree) {
  Blobs blobs;
  for (const auto& [path, entry] : tree.entries()) {
    if (entry.kind == tree::Kind::file) blobs[entry.content.digest] = entry.content.size;
  }
  return blobs;
}

class Client {
 public:
  explicit Client(const Json& request)
      : connection_(request.at("server")),
        storage_(connection_),
        store_(request.at("store").get<std::string>()),
        contents_(store_, request.at("transient").get<std::string>()),
        tree_(
            tree::Tree::parse(contents_.read_text(Digest::from_hex(request.at("tree").get<std::string>())))) {
  }

  Json fetch() {
    auto blobs = blobs_of(tree_);
    std::erase_if(blobs, [&](const auto& blob) { return store_.has(blob.first); });
    storage_.download(blobs, store_);
    return Json::object();
  }

  // A server refuses a timeout above its limit, and the protocol cannot ask for that limit. So this retries
  // with shorter ones, unless the user chose the timeout.
  Json run(const Strings& arguments, bool uses_cache, unsigned timeout) {
    for (;; timeout = timeout > shortest_guess ? timeout / 2 : 0) {
      try {
        auto answer =
            run_action(describe_action(tree_, arguments, connection_.server, uses_cache, timeout, contents_));
        answer["timeout"] = timeout;
        return answer;
      } catch (const Refusal& refusal) {
        if (timeout == 0 || (refusal.code != grpc::INVALID_ARGUMENT && refusal.code != grpc::OUT_OF_RANGE))
          throw;
        if (connection_.server.timeout == 0) continue;
        if (lower_case(refusal.what()).find("timeout") == std::string::npos) throw;
        throw Error(fmt::format("it refuses --remote-timeout {}: {}", timeout, refusal.what()),
                    "Give fewer seconds, or leave that option out.");
      }
    }
  }

 private:
  Json run_action(const Action& action) {
    try {
      if (const auto cached = find_cached(connection_, action)) return take(*cached, true);
    } catch (const store::DamagedStore&) {
      // The server has evicted a part of that result.
    }
    const auto upload = [&] {
      // Upload for one step at a time, since steps that start together share most of their files.
      const auto alone = store_.lock(sha256("upload"));
      storage_.upload_missing(action.blobs, contents_);
    };
    const auto response = execute(connection_, action, upload);
    if (response.status().code() == grpc::OK) return take(response.result(), false);
    try {
      print_log(response.result());
    } catch (const store::DamagedStore&) {
      // Report the limit even if the log is lost. Running the step again would only hit the limit again.
    }
    const bool is_late = response.status().code() == grpc::DEADLINE_EXCEEDED;
    return {{is_late ? "out_of_time" : "out_of_room", Refusal(response.status()).what()}};
  }

  std::string text_of(const api::Digest& digest) {
    if (digest.size_bytes() == 0) return "";
    const auto blob = from_message(digest);
    storage_.download({{blob.digest, blob.size}}, contents_);
    return contents_.read_text(blob.digest);
  }

  void print_log(const api::ActionResult& result) {
    std::cerr << (result.stdout_raw().empty() ? text_of(result.stdout_digest()) : result.stdout_raw())
              << (result.stderr_raw().empty() ? text_of(result.stderr_digest()) : result.stderr_raw());
  }

  Json take(const api::ActionResult& result, bool cached) {
    Json answer{{"status", result.exit_code()}, {"cached", cached}};
    if (result.exit_code() == 0) {
      const auto file = std::ranges::find(result.output_files(), store::worker_tree, &api::OutputFile::path);
      if (file == result.output_files().end()) throw Error("the step passed, but its result is missing");
      const auto made = tree::Tree::parse(text_of(file->digest()));
      if (const auto lost = storage_.missing_among(blobs_of(made)); !lost.empty())
        throw store::DamagedStore(lost.begin()->first);
      answer["tree"] = store_.add_tree(made).hex();
    }
    print_log(result);
    return answer;
  }

  Connection connection_;
  Storage storage_;
  store::Store store_;
  store::TransientContents contents_;
  tree::Tree tree_;
};

Json answer_request() {
  try {
    const auto request = Json::parse(std::cin);
    if (request.at("version") != ROOTSMITH_VERSION)
      throw Error("rootsmith-remote is of version " ROOTSMITH_VERSION,
                  "Install the one of rootsmith's version.");
    Client client(request);
    return request.contains("arguments")
               ? client.run(request["arguments"], request.at("uses_cache"), request.at("timeout"))
               : client.fetch();
  } catch (const store::DamagedStore& damage) {
    return {{"lost", damage.digest.hex()}};
  } catch (const Error& error) {
    return {{"error", error.what()}, {"remedy", error.remedy()}};
  } catch (const std::exception& error) {
    return {{"error", error.what()}, {"remedy", ""}};
  }
}

}  // namespace
}  // namespace rootsmith::remote

int main(int argc, char**) {
  if (argc > 1) {
    fmt::print(stderr, "rootsmith starts this program for --remote-executor. It takes no arguments.\n");
    return 2;
  }
  rootsmith::catch_interrupts();
  fmt::print("{}", rootsmith::pretty(rootsmith::remote::answer_request()));
}
