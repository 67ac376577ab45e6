#pragma once

#include <build/bazel/remote/execution/v2/remote_execution.grpc.pb.h>
#include <grpcpp/grpcpp.h>

#include <atomic>
#include <thread>

#include "base/error.hpp"
#include "store/remote_server.hpp"
#include "tree/contents.hpp"

namespace rootsmith::remote {

namespace api = build::bazel::remote::execution::v2;

api::Digest to_message(const tree::Blob& blob);
tree::Blob from_message(const api::Digest& digest);

// A status other than OK, from the server or from gRPC itself.
class Refusal : public Error {
 public:
  explicit Refusal(const grpc::Status& status) : Refusal(status, false) {}
  // For the status of one blob or step, inside a response.
  explicit Refusal(const google::rpc::Status& status);

  // Whether trying again may help.
  bool may_pass() const;

  grpc::StatusCode code;

 private:
  Refusal(const grpc::Status& status, bool was_reached);
};

void require_ok(const grpc::Status& status);
void require_ok(const google::rpc::Status& status);

// Waits longer after each failure, for about 16 seconds in all.
class Patience {
 public:
  // Throws the refusal if it is final, or if there have been too many.
  void bear(const Refusal& refusal);
  void renew() { failures_ = 0; }

 private:
  int failures_ = 0;
};

template <typename Work>
auto with_retries(Work&& work) {
  for (Patience patience;;) {
    try {
      return work(patience);
    } catch (const Refusal& refusal) {
      patience.bear(refusal);
    }
  }
}

struct Connection {
  explicit Connection(store::RemoteServer settings);

  // Calls a method of one of the server's services, with retries.
  template <typename Stub, typename Request, typename Response>
  Response ask(const std::unique_ptr<Stub>& stub,
               grpc::Status (Stub::*method)(grpc::ClientContext*, const Request&, Response*),
               Request request) const;

  void add_headers(grpc::ClientContext& context) const;

  store::RemoteServer server;
  std::shared_ptr<grpc::Channel> channel;
};

// One call. Ctrl-C cancels it, and so does a minute's silence unless it `may_idle`.
class Call {
 public:
  explicit Call(const Connection& connection, bool may_idle = false);

  grpc::ClientContext* context() { return &context_; }
  void note_progress() { silent_ticks_ = 0; }
  // Throws unless the call went well.
  void finish(const grpc::Status& status) const;

 private:
  grpc::ClientContext context_;
  std::atomic<int> silent_ticks_ = 0;
  std::jthread watcher_;
};

template <typename Stub, typename Request, typename Response>
Response Connection::ask(const std::unique_ptr<Stub>& stub,
                         grpc::Status (Stub::*method)(grpc::ClientContext*, const Request&, Response*),
                         Request request) const {
  request.set_instance_name(server.instance);
  return with_retries([&](Patience&) {
    Call call(*this);
    Response response;
    call.finish((*stub.*method)(call.context(), request, &response));
    return response;
  });
}

}  // namespace rootsmith::remote
