#include "remote/connection.hpp"

#include <condition_variable>
#include <set>

#include "base/files.hpp"
#include "base/interrupt.hpp"

namespace rootsmith::remote {
namespace {

constexpr std::chrono::milliseconds tick(100);
constexpr int most_silent_ticks = 600;

std::string remedy_for(grpc::StatusCode code, bool was_reached) {
  switch (code) {
    case grpc::UNAUTHENTICATED:
    case grpc::PERMISSION_DENIED:
      return "Pass the service's key with --remote-header NAME=VALUE.";
    case grpc::UNAVAILABLE:
    case grpc::DEADLINE_EXCEEDED:
      if (was_reached)
        return "The service answers, so have its storage and workers checked. Finished steps are kept.";
      return "Check the server and its address: grpc:// has no TLS, and grpcs:// has. Finished steps are "
             "kept.";
    default:
      return "Check --remote-instance and --remote-property against the service's settings.";
  }
}

std::shared_ptr<grpc::ChannelCredentials> credentials_for(const store::RemoteServer& server) {
  if (!server.uses_tls()) return grpc::InsecureChannelCredentials();
  const auto text_of = [](const std::string& file) { return file.empty() ? "" : read_file(file); };
  return grpc::SslCredentials(
      {text_of(server.authority), text_of(server.client_key), text_of(server.client_certificate)});
}

}  // namespace

api::Digest to_message(const tree::Blob& blob) {
  api::Digest digest;
  digest.set_hash(blob.digest.hex());
  digest.set_size_bytes(static_cast<std::int64_t>(blob.size));
  return digest;
}

tree::Blob from_message(const api::Digest& digest) {
  return {Digest::from_hex(digest.hash()), static_cast<std::uint64_t>(digest.size_bytes())};
}

Refusal::Refusal(const google::rpc::Status& status)
    : Refusal({static_cast<grpc::StatusCode>(status.code()), status.message()}, true) {}

Refusal::Refusal(const grpc::Status& status, bool was_reached)
    : Error(status.error_message() + " (gRPC status " + std::to_string(status.error_code()) + ")",
            remedy_for(status.error_code(), was_reached)),
      code(status.error_code()) {}

bool Refusal::may_pass() const {
  return std::set{grpc::ABORTED,  grpc::CANCELLED,   grpc::DEADLINE_EXCEEDED,
                  grpc::INTERNAL, grpc::UNAVAILABLE, grpc::RESOURCE_EXHAUSTED,
                  grpc::UNKNOWN}
      .contains(code);
}

void require_ok(const grpc::Status& status) {
  if (!status.ok()) throw Refusal(status);
}

void require_ok(const google::rpc::Status& status) {
  if (status.code() != grpc::OK) throw Refusal(status);
}

void Patience::bear(const Refusal& refusal) {
  if (!refusal.may_pass() || failures_ == 6) throw Refusal(refusal);
  pause_for(std::chrono::milliseconds(250 << failures_++));
}

Connection::Connection(store::RemoteServer settings) : server(std::move(settings)) {
  grpc::ChannelArguments arguments;
  arguments.SetUserAgentPrefix("rootsmith/" ROOTSMITH_VERSION);
  arguments.SetMaxReceiveMessageSize(64 << 20);
  arguments.SetInt(GRPC_ARG_INITIAL_RECONNECT_BACKOFF_MS, 200);
  arguments.SetInt(GRPC_ARG_MAX_RECONNECT_BACKOFF_MS, 1000);
  // Pings detect a server that vanished during a long step. By default, servers refuse pings that are 5
  // minutes apart or less.
  arguments.SetInt(GRPC_ARG_KEEPALIVE_TIME_MS, 330'000);
  arguments.SetInt(GRPC_ARG_HTTP2_MAX_PINGS_WITHOUT_DATA, 0);
  channel = grpc::CreateCustomChannel(server.host(), credentials_for(server), arguments);
}

void Connection::add_headers(grpc::ClientContext& context) const {
  api::RequestMetadata metadata;
  metadata.mutable_tool_details()->set_tool_name("rootsmith");
  metadata.mutable_tool_details()->set_tool_version(ROOTSMITH_VERSION);
  context.AddMetadata("build.bazel.remote.execution.v2.requestmetadata-bin", metadata.SerializeAsString());
  for (const auto& [name, value] : server.headers) context.AddMetadata(name, value);
}

Call::Call(const Connection& connection, bool may_idle) {
  connection.add_headers(context_);
  watcher_ = std::jthread([this, may_idle](const std::stop_token& stop) {
    std::mutex mutex;
    std::unique_lock lock(mutex);
    while (!interrupted() && (may_idle || ++silent_ticks_ < most_silent_ticks)) {
      std::condition_variable_any().wait_for(lock, stop, tick, [] { return false; });
      if (stop.stop_requested()) return;
    }
    context_.TryCancel();
  });
}

void Call::finish(const grpc::Status& status) const {
  check_interrupt();
  if (!status.ok() && silent_ticks_ >= most_silent_ticks)
    throw Refusal(grpc::Status(grpc::DEADLINE_EXCEEDED, "it was silent for a minute"));
  require_ok(status);
}

}  // namespace rootsmith::remote
