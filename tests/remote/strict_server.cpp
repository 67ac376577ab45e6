#include "strict_server.hpp"

#include <build/bazel/remote/execution/v2/remote_execution.grpc.pb.h>
#include <fmt/format.h>
#include <google/bytestream/bytestream.grpc.pb.h>
#include <grpcpp/grpcpp.h>
#include <linux/filter.h>
#include <linux/seccomp.h>
#include <sys/prctl.h>
#include <sys/syscall.h>

#include <mutex>
#include <set>

#include "base/digest.hpp"

namespace rootsmith::test {
namespace {

namespace api = build::bazel::remote::execution::v2;
namespace bytestream = google::bytestream;
using google::longrunning::Operation;
using Context = grpc::ServerContext;

}  // namespace

// What the server's threads share.
class Held {
 public:
  api::Digest put(const std::string& bytes) {
    api::Digest digest;
    digest.set_hash(sha256(bytes).hex());
    digest.set_size_bytes(std::ssize(bytes));
    const std::lock_guard lock(mutex_);
    blobs_[digest.hash()] = bytes;
    return digest;
  }
  bool has(const std::string& hash) {
    const std::lock_guard lock(mutex_);
    return blobs_.contains(hash);
  }
  std::string get(const std::string& hash) {
    const std::lock_guard lock(mutex_);
    return blobs_[hash];
  }
  template <typename Message>
  Message parsed(const api::Digest& digest) {
    Message message;
    message.ParseFromString(get(digest.hash()));
    return message;
  }
  bool is_first(const std::string& event) {
    const std::lock_guard lock(mutex_);
    return events_.insert(event).second;
  }

 private:
  std::mutex mutex_;
  std::map<std::string, std::string> blobs_;
  std::set<std::string> events_;
};

struct StrictServer::Services : api::Capabilities::Service,
                                api::ActionCache::Service,
                                api::ContentAddressableStorage::Service,
                                api::Execution::Service,
                                bytestream::ByteStream::Service {
  Services(const Strictness& given, Seen& notes) : strictness(given), seen(notes) {
    grpc::ServerBuilder builder;
    builder.AddListeningPort("127.0.0.1:0", grpc::InsecureServerCredentials(), &port);
    builder.RegisterService(static_cast<api::Capabilities::Service*>(this));
    builder.RegisterService(static_cast<api::ActionCache::Service*>(this));
    builder.RegisterService(static_cast<api::ContentAddressableStorage::Service*>(this));
    builder.RegisterService(static_cast<api::Execution::Service*>(this));
    builder.RegisterService(static_cast<bytestream::ByteStream::Service*>(this));
    server = builder.BuildAndStart();
  }

  grpc::Status GetCapabilities(Context*, const api::GetCapabilitiesRequest*,
                               api::ServerCapabilities* able) override {
    able->mutable_execution_capabilities()->set_exec_enabled(true);
    auto& cache = *able->mutable_cache_capabilities();
    cache.add_digest_function(api::DigestFunction::SHA256);
    if (strictness.states_batch_limit)
      cache.set_max_batch_total_size_bytes(static_cast<std::int64_t>(strictness.most_batch_bytes));
    return {};
  }

  grpc::Status GetActionResult(Context*, const api::GetActionResultRequest*, api::ActionResult*) override {
    return {grpc::NOT_FOUND, "no such result"};
  }

  grpc::Status FindMissingBlobs(Context*, const api::FindMissingBlobsRequest* request,
                                api::FindMissingBlobsResponse* response) override {
    for (const auto& digest : request->blob_digests()) {
      if (!held.has(digest.hash())) *response->add_missing_blob_digests() = digest;
    }
    return {};
  }

  grpc::Status judge_batch(const google::protobuf::Message& batch) {
    const auto size = batch.ByteSizeLong();
    for (auto largest = seen.largest_batch.load(); largest < size;) {
      if (seen.largest_batch.compare_exchange_weak(largest, size)) break;
    }
    return size > strictness.most_batch_bytes ? grpc::Status(grpc::INVALID_ARGUMENT, "the batch is too large")
                                              : grpc::Status();
  }

  template <typename Entry>
  bool fails(const api::Digest& digest, Entry& entry, std::atomic<int>& count) {
    *entry.mutable_digest() = digest;
    if (!strictness.is_flaky || digest.hash()[0] % 3 != 0 ||
        !held.is_first(entry.GetTypeName() + digest.hash()))
      return false;
    entry.mutable_status()->set_code(grpc::UNAVAILABLE);
    ++count;
    return true;
  }

  grpc::Status BatchUpdateBlobs(Context*, const api::BatchUpdateBlobsRequest* request,
                                api::BatchUpdateBlobsResponse* response) override {
    for (const auto& blob : request->requests()) {
      if (!fails(blob.digest(), *response->add_responses(), seen.failed_uploads)) held.put(blob.data());
    }
    return judge_batch(*request);
  }

  grpc::Status BatchReadBlobs(Context*, const api::BatchReadBlobsRequest* request,
                              api::BatchReadBlobsResponse* response) override {
    for (const auto& digest : request->digests()) {
      if (auto& entry = *response->add_responses(); !fails(digest, entry, seen.failed_downloads))
        entry.set_data(held.get(digest.hash()));
    }
    return judge_batch(*response);
  }

  grpc::Status Write(Context*, grpc::ServerReader<bytestream::WriteRequest>* reader,
                     bytestream::WriteResponse* response) override {
    std::string bytes;
    for (bytestream::WriteRequest piece; reader->Read(&piece);) bytes += piece.data();
    response->set_committed_size(held.put(bytes).size_bytes());
    return {};
  }

  grpc::Status Read(Context*, const bytestream::ReadRequest* request,
                    grpc::ServerWriter<bytestream::ReadResponse>* writer) override {
    bytestream::ReadResponse whole;
    whole.set_data(held.get(fs::path(request->resource_name()).parent_path().filename()));
    writer->Write(whole);
    return {};
  }

  void lay_out(const api::Digest& digest, const fs::path& folder) {
    const auto directory = held.parsed<api::Directory>(digest);
    fs::create_directories(folder);
    for (const auto& child : directory.directories()) lay_out(child.digest(), folder / child.name());
    for (const auto& file : directory.files()) {
      write_file(folder / file.name(), held.get(file.digest().hash()));
      fs::permissions(folder / file.name(), fs::perms(file.is_executable() ? 0755 : 0644));
    }
  }

  api::ExecuteResponse run(const api::Action& action, std::int64_t seconds) {
    const TempDir folder;
    lay_out(action.input_root_digest(), folder.path());
    const auto command = held.parsed<api::Command>(action.command_digest());
    Process process{.arguments = {"timeout", "--signal=KILL", std::to_string(seconds)},
                    .folder = folder.path()};
    append(process.arguments, Strings(command.arguments().begin(), command.arguments().end()));
    if (strictness.refuses_sethostname) process.before_exec = refuse_sethostname;
    const auto ended = run_process(process);

    api::ExecuteResponse response;
    auto& result = *response.mutable_result();
    result.set_exit_code(ended.status);
    *result.mutable_stdout_digest() = held.put(ended.out);
    *result.mutable_stderr_digest() = held.put(ended.err);
    if (ended.status == 128 + 9) {
      response.mutable_status()->set_code(grpc::DEADLINE_EXCEEDED);
      response.mutable_status()->set_message("the worker's clock ran out");
    }
    if (ended.status != 0) return response;
    for (const auto& file : fs::recursive_directory_iterator(folder / command.output_directories(0))) {
      if (file.is_regular_file()) held.put(read_file(file));
    }
    auto& file = *result.add_output_files();
    file.set_path(command.output_files(0));
    *file.mutable_digest() = held.put(read_file(folder / file.path()));
    return response;
  }

  grpc::Status Execute(Context*, const api::ExecuteRequest* request,
                       grpc::ServerWriter<Operation>* writer) override {
    const auto action = held.parsed<api::Action>(request->action_digest());
    const auto asked = action.timeout().seconds();
    if (asked > strictness.longest_timeout)
      return {grpc::INVALID_ARGUMENT, fmt::format("no timeout may be over {} s", strictness.longest_timeout)};
    seen.timeout = asked;
    Operation operation;
    operation.set_done(true);
    operation.mutable_response()->PackFrom(run(action, asked > 0 ? asked : strictness.default_timeout));
    writer->Write(operation);
    return {};
  }

  Strictness strictness;
  Seen& seen;
  Held held;
  int port = 0;
  std::unique_ptr<grpc::Server> server;
};

StrictServer::StrictServer(const Strictness& strictness)
    : services_(std::make_unique<Services>(strictness, seen)) {}

StrictServer::~StrictServer() { services_->server->Shutdown(); }

std::string StrictServer::address() const { return fmt::format("grpc://127.0.0.1:{}", services_->port); }

bool refuse_sethostname() {
  sock_filter rules[]{BPF_STMT(BPF_LD | BPF_W | BPF_ABS, offsetof(seccomp_data, nr)),
                      BPF_JUMP(BPF_JMP | BPF_JEQ | BPF_K, __NR_sethostname, 0, 1),
                      BPF_STMT(BPF_RET | BPF_K, SECCOMP_RET_ERRNO | EPERM),
                      BPF_STMT(BPF_RET | BPF_K, SECCOMP_RET_ALLOW)};
  const sock_fprog program{std::size(rules), rules};
  return ::prctl(PR_SET_NO_NEW_PRIVS, 1, 0, 0, 0) == 0 &&
         ::prctl(PR_SET_SECCOMP, SECCOMP_MODE_FILTER, &program) == 0;
}

}  // namespace rootsmith::test
