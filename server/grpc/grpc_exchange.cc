#include "server/grpc/grpc_exchange.h"

#include <algorithm>
#include <climits>

#include <absl/strings/str_replace.h>
#include <fmt/format.h>
#include <google/protobuf/io/gzip_stream.h>
#include <grpc/grpc_security_constants.h>
#include <grpcpp/security/auth_context.h>
#include <grpcpp/support/proto_buffer_reader.h>

#include "os/process.h"
#include "os/tcp_table.h"
#include "proto/field_count.h"
#include "server/grpc/arrival_meter.h"

namespace pith {
namespace {

using google::protobuf::io::GzipInputStream;
using google::protobuf::io::ZeroCopyInputStream;

// How often a message is measured while it arrives. That takes system calls, so
// only one that grows fast gets the shorter pause.
constexpr std::chrono::milliseconds kUsualPause(100);
constexpr std::chrono::milliseconds kShortPause(20);
constexpr size_t kFastGrowthBytes = 1 << 20;

bool IsPrivate(const std::filesystem::path& socket) {
  using std::filesystem::perms;
  std::error_code unknown;  // The permissions are then all set.
  return (std::filesystem::status(socket, unknown).permissions() &
          (perms::group_write | perms::others_write)) == perms::none;
}

// No message starts with this byte, whose wire type would be 7.
bool StartsLikeGzip(ZeroCopyInputStream& bytes) {
  const void* data = nullptr;
  int size = 0;
  while (size == 0 && bytes.Next(&data, &size)) {
  }
  return size > 0 && *static_cast<const char*>(data) == '\x1F';
}

// Stops soon after `most`.
size_t SizeOf(ZeroCopyInputStream& bytes, size_t most) {
  size_t total = 0;
  const void* data = nullptr;
  for (int size = 0; total <= most && bytes.Next(&data, &size);) total += size;
  return total;
}

class GrpcExchange final : public Exchange {
 public:
  GrpcExchange(const Limits& limits, const Entrances& entrances,
               BlockingStream& stream)
      : limits_(limits),
        entrances_(entrances),
        stream_(stream),
        context_(stream.context()) {}

  std::string_view transport() const override { return "grpc"; }

  std::string_view authorization() const override {
    const auto header = context_.client_metadata().find("authorization");
    if (header == context_.client_metadata().end()) return {};
    return {header->second.data(), header->second.size()};
  }

  std::string Address() const override { return context_.peer(); }

  std::optional<uid_t> User() const override {
    if (!context_.peer().starts_with("unix")) {
      return os::UserOfPeer(TcpPeer(), entrances_.ports);
    }
    // gRPC does not tell who came through a Unix socket, nor through which.
    if (!std::ranges::all_of(entrances_.socket_paths, IsPrivate)) {
      return std::nullopt;
    }
    return os::Owner();
  }

  std::string Certificates() const override {
    std::string pem;
    for (const char* name : {GRPC_X509_PEM_CERT_PROPERTY_NAME,
                             GRPC_X509_PEM_CERT_CHAIN_PROPERTY_NAME}) {
      for (const auto& part :
           context_.auth_context()->FindPropertyValues(name)) {
        pem.append(part.data(), part.size());
      }
    }
    return pem;
  }

  absl::StatusOr<std::optional<size_t>> Receive(
      const Progress& progress) override {
    using enum BlockingStream::Reading;
    auto reading = stream_.Read(progress ? kUsualPause : stream_.kForEver);
    if (reading == kUnderWay) {
      ArrivalMeter meter(TcpPeer(), entrances_.ports);
      auto pause = kUsualPause;
      for (size_t bytes = 0; (reading = stream_.Read(pause)) == kUnderWay;) {
        const size_t before = std::exchange(bytes, meter.Bytes());
        pause = bytes - before > kFastGrowthBytes ? kShortPause : kUsualPause;
        if (progress) PITH_RETURN_IF_ERROR(progress(bytes));
      }
    }
    if (reading == kEnd) return std::nullopt;

    gzipped_ = false;
    gzipped_ = WithRequest(StartsLikeGzip);
    size_ = !gzipped_ ? stream_.received().Length()
                      : WithRequest([&](ZeroCopyInputStream& bytes) {
                          return SizeOf(bytes, limits_.message_bytes);
                        });
    return size_;
  }

  absl::Status Decode(Message& request) override {
    const size_t most = limits_.message_fields;
    if (size_ > most && WithRequest([&](ZeroCopyInputStream& bytes) {
          return CountFields(*request.GetDescriptor(), bytes, most) > most;
        })) {
      return TooManyFields(limits_);
    }
    const bool parsed = WithRequest([&](ZeroCopyInputStream& bytes) {
      return request.ParseFromZeroCopyStream(&bytes);
    });
    stream_.received().Clear();
    if (parsed && !broken_gzip_) return absl::OkStatus();
    return absl::InvalidArgumentError(
        fmt::format("the {} is malformed, or a string in it is not valid "
                    "UTF-8; send text as UTF-8",
                    request.GetDescriptor()->name()));
  }

  absl::StatusOr<size_t> Encode(const Message& response) override {
    const size_t size = response.ByteSizeLong();
    if (size > INT_MAX) {
      return absl::OutOfRangeError("the response is over 2 GiB; ask for less");
    }
    grpc::ByteBuffer bytes = ToBytes(response, size);
    unsent_.Swap(&bytes);
    return size;
  }

  absl::Status Send() override {
    const bool sent = stream_.Write(unsent_);
    unsent_.Clear();
    return sent ? absl::OkStatus() : absl::CancelledError("the caller is gone");
  }

  void Finish(const absl::Status& status) override {
    if (!status.ok()) unsent_.Clear();
    stream_.Finish(unsent_, status, limits_.TimeToTransfer(unsent_.Length()));
    stream_.received().Clear();
    unsent_.Clear();
  }

  absl::Status CheckCaller() override {
    if (std::chrono::system_clock::now() >= context_.deadline()) {
      return absl::DeadlineExceededError("the deadline passed");
    }
    return stream_.Cancelled() ? absl::CancelledError() : absl::OkStatus();
  }

 private:
  // gRPC writes "ipv4:127.0.0.1:50412" or "ipv6:%5B::1%5D:50412".
  std::string TcpPeer() const {
    const std::string uri = context_.peer();
    if (!uri.starts_with("ipv")) return "";
    return absl::StrReplaceAll(uri.substr(uri.find(':') + 1),
                               {{"%5B", "["}, {"%5D", "]"}});
  }

  // Hands the request's bytes to `read`. They are inflated here, as they are
  // read, because gRPC would inflate them with no bound on their size.
  template <class Read>
  auto WithRequest(Read read) -> std::invoke_result_t<Read, GzipInputStream&> {
    grpc::ProtoBufferReader bytes(&stream_.received());
    if (!gzipped_) return read(bytes);
    GzipInputStream inflated(&bytes, GzipInputStream::GZIP);
    const auto result = read(inflated);
    broken_gzip_ = inflated.ZlibErrorCode() < 0;
    return result;
  }

  const Limits& limits_;
  const Entrances& entrances_;
  BlockingStream& stream_;
  const grpc::GenericServerContext& context_;
  size_t size_ = 0;  // Of the request, once inflated.
  bool gzipped_ = false;
  bool broken_gzip_ = false;
  grpc::ByteBuffer unsent_;
};

}  // namespace

void ServeOverGrpc(const Dispatcher& dispatcher, const Route& route,
                   const Entrances& entrances, BlockingStream& stream) {
  GrpcExchange exchange(dispatcher.limits(), entrances, stream);
  dispatcher.Serve(route, exchange);
}

}  // namespace pith
