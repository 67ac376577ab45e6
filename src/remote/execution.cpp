#include "remote/execution.hpp"

#include <google/longrunning/operations.grpc.pb.h>

#include "base/interrupt.hpp"

namespace rootsmith::remote {
namespace {

using google::longrunning::Operation;

constexpr int most_starts = 4;

void cancel(const Connection& connection, const std::string& operation) {
  google::longrunning::CancelOperationRequest request;
  request.set_name(operation);
  grpc::ClientContext context;
  connection.add_headers(context);
  context.set_deadline(std::chrono::system_clock::now() + std::chrono::seconds(2));
  google::protobuf::Empty nothing;
  google::longrunning::Operations::NewStub(connection.channel)->CancelOperation(&context, request, &nothing);
}

// Starts the action and waits for its end. If the stream is lost, it resumes waiting for the same operation.
void follow(const Connection& connection, const Action& action, Operation& operation) {
  const auto stub = api::Execution::NewStub(connection.channel);
  api::ExecuteRequest start;
  start.set_instance_name(connection.server.instance);
  start.set_skip_cache_lookup(true);
  *start.mutable_action_digest() = to_message(action.name);
  with_retries([&](Patience& patience) {
    api::WaitExecutionRequest wait;
    wait.set_name(operation.name());
    Call call(connection, true);
    const auto reader = wait.name().empty() ? stub->Execute(call.context(), start)
                                            : stub->WaitExecution(call.context(), wait);
    for (Operation update; !operation.done() && reader->Read(&update); patience.renew()) operation = update;
    if (operation.done()) return call.context()->TryCancel();
    call.finish(reader->Finish());
    throw Refusal(grpc::Status(grpc::UNAVAILABLE, "it stopped telling of the step"));
  });
}

api::ExecuteResponse response_of(const Operation& operation) {
  api::ExecuteResponse response;
  if (operation.has_error()) {
    *response.mutable_status() = operation.error();
  } else if (!operation.response().UnpackTo(&response)) {
    throw Error("it ended the step with no result");
  }
  response.mutable_status()->mutable_message()->append(
      response.message().empty() ? "" : "; " + response.message());
  const auto code = response.status().code();
  if (code != grpc::DEADLINE_EXCEEDED && code != grpc::RESOURCE_EXHAUSTED) require_ok(response.status());
  return response;
}

}  // namespace

std::optional<api::ActionResult> find_cached(const Connection& connection, const Action& action) {
  if (!action.uses_cache) return std::nullopt;
  api::GetActionResultRequest request;
  *request.mutable_action_digest() = to_message(action.name);
  try {
    auto result = connection.ask(api::ActionCache::NewStub(connection.channel),
                                 &api::ActionCache::Stub::GetActionResult, request);
    if (result.exit_code() == 0) return result;
  } catch (const Refusal& refusal) {
    if (refusal.code != grpc::NOT_FOUND) throw;
  }
  return std::nullopt;
}

api::ExecuteResponse execute(const Connection& connection, const Action& action,
                             const std::function<void()>& upload) {
  for (int starts = 1;; ++starts) {
    upload();
    Operation operation;
    try {
      follow(connection, action, operation);
      return response_of(operation);
    } catch (const Interrupted&) {
      if (!operation.name().empty()) cancel(connection, operation.name());
      throw;
    } catch (const Refusal& refusal) {
      // The server has lost an input, the operation or its worker. justbuild calls each an internal error.
      const bool is_lost =
          refusal.code == grpc::FAILED_PRECONDITION || refusal.code == grpc::NOT_FOUND ||
          refusal.code == grpc::INTERNAL ||
          (operation.done() && (refusal.code == grpc::UNAVAILABLE || refusal.code == grpc::ABORTED));
      if (!is_lost || starts == most_starts) throw;
    }
  }
}

}  // namespace rootsmith::remote
