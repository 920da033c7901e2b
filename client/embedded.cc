// The one file of the client that runs the server's code.
#include "client/embedded.h"

#include <simdjson.h>

#include <algorithm>
#include <exception>
#include <typeinfo>

#include <fmt/format.h>

#include "client/failure.h"
#include "server/services/calls/dispatcher.h"
#include "server/services/calls/overload.h"
#include "server/services/host.h"

namespace pith::client {
namespace {

using google::protobuf::FieldDescriptor;

// What parsing checks on the other transports. Returns the field at fault.
const FieldDescriptor* FindInvalidUtf8(const Message& message) {
  const auto& reflection = *message.GetReflection();
  const auto& type = *message.GetDescriptor();
  std::string scratch;
  for (int place = 0; place < type.field_count(); ++place) {
    const FieldDescriptor* field = type.field(place);
    const bool many = field->is_repeated();
    const int count = many ? reflection.FieldSize(message, field)
                           : int{reflection.HasField(message, field)};
    for (int i = 0; i < count; ++i) {
      if (field->type() == FieldDescriptor::TYPE_MESSAGE) {
        const FieldDescriptor* inner = FindInvalidUtf8(
            many ? reflection.GetRepeatedMessage(message, field, i)
                 : reflection.GetMessage(message, field));
        if (inner != nullptr) return inner;
      } else if (field->type() == FieldDescriptor::TYPE_STRING) {
        const std::string& text =
            many ? reflection.GetRepeatedStringReference(message, field, i,
                                                         &scratch)
                 : reflection.GetStringReference(message, field, &scratch);
        if (!simdjson::validate_utf8(text.data(), text.size())) return field;
      }
    }
  }
  return nullptr;
}

class EmbeddedExchange final : public Exchange {
 public:
  explicit EmbeddedExchange(const Conversation& call) : call_(call) {}

  void ThrowIfFailed() const {
    if (thrown_) std::rethrow_exception(thrown_);
    if (status_.ok() || left_) return;
    const std::string message(status_.message());
    if (IsOverloaded(status_)) throw Overload(message);
    throw Failure(status_.code(), message);
  }

  std::string_view transport() const override { return "embedded"; }

  // In a unary call, `request_type` is the request. Handlers take it as const.
  LentMessages lent() const override {
    return {const_cast<Message*>(&call_.request_type), &call_.response};
  }

  absl::StatusOr<std::optional<size_t>> Receive(const Progress&) override {
    PITH_RETURN_IF_ERROR(AskCaller([&] { request_ = call_.next_request(); }));
    if (request_ == nullptr) return std::nullopt;
    return request_->ByteSizeLong();
  }

  absl::Status Decode(Message& request) override {
    if (const FieldDescriptor* field = FindInvalidUtf8(*request_)) {
      return absl::InvalidArgumentError(fmt::format(
          "the {} is not valid UTF-8; give text as UTF-8", field->name()));
    }
    if (&request != request_) request.CopyFrom(*request_);
    return absl::OkStatus();
  }

  // The response is handed over at once, so nothing is in transit.
  absl::StatusOr<size_t> Encode(const Message& response) override {
    if (&response != &call_.response) call_.response.CopyFrom(response);
    PITH_RETURN_IF_ERROR(AskCaller([&] { left_ = !call_.on_response(); }));
    return 0;
  }
  absl::Status Send() override { return absl::OkStatus(); }
  void Finish(const absl::Status& status) override { status_ = status; }
  absl::Status CheckCaller() override { return absl::OkStatus(); }

 private:
  // What the caller throws must reach it again, and not as a handler's fault.
  template <class Ask>
  absl::Status AskCaller(Ask ask) {
    try {
      ask();
    } catch (const std::exception&) {
      thrown_ = std::current_exception();
    }
    return thrown_ || left_ ? absl::CancelledError("the caller is gone")
                            : absl::OkStatus();
  }

  const Conversation& call_;
  const Message* request_ = nullptr;
  absl::Status status_;
  bool left_ = false;
  std::exception_ptr thrown_;
};

class EmbeddedServices final : public Connection {
 public:
  explicit EmbeddedServices(const HostOptions& options) : host_(options) {}

  void Call(const Conversation& call) const override {
    // Not by descriptors, which would have to be built for every service.
    const auto route =
        std::ranges::find_if(dispatcher_.routes(), [&](const Route& each) {
          const Message& request = *each.request;
          return typeid(request) == typeid(call.request_type);
        });
    if (route == dispatcher_.routes().end()) throw Failure("no such call");
    EmbeddedExchange exchange(call);
    dispatcher_.Serve(*route, exchange);
    exchange.ThrowIfFailed();
  }

 private:
  Host host_;
  const Dispatcher dispatcher_{host_};
};

}  // namespace

std::unique_ptr<Connection> StartEmbeddedServices(
    const std::filesystem::path& db, int workers) {
  return std::make_unique<EmbeddedServices>(
      HostOptions{.db = StorePath(db),
                  .limits = {.workers = workers, .refuses_huge_calls = false},
                  .tokenizer_files = true});
}

}  // namespace pith::client
