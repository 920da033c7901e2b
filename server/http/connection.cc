#include "server/http/connection.h"

#include <array>
#include <utility>

#include <absl/strings/match.h>

#include "engine/status.h"
#include "server/services/calls/dispatcher.h"

namespace pith::http {
namespace {

using namespace std::chrono_literals;

// Longer than a load balancer keeps its idle connections.
constexpr auto kMostIdleTime = 120s;
constexpr auto kProgressInterval = 100ms;

constexpr size_t kPieceBytes = 64 << 10;

}  // namespace

bool Connection::NextRequest() {
  const bool reused = request_.has_value();
  if (!open_) return false;
  if (reused && unread_.empty() && !ReadMore(Clock::now() + kMostIdleTime)) {
    return false;
  }
  request_.emplace();
  const auto deadline = Clock::now() + limits_.TimeToTransfer(0);
  do {
    if (const absl::Status status = ParseUnread(); !status.ok()) {
      Respond(ErrorResponse(status));
      return false;
    }
  } while (!request_->has_head() && ReadMore(deadline));
  return request_->has_head();
}

absl::StatusOr<std::string> Connection::ReadBody(
    const Exchange::Progress& progress) {
  if (request_->content_length() > limits_.message_bytes) {
    return MessageTooLarge(limits_);
  }
  const std::string expected(request_->Header("Expect").value_or(""));
  if (absl::EqualsIgnoreCase(expected, "100-continue")) {
    channel_.Write("HTTP/1.1 100 Continue\r\n\r\n",
                   Clock::now() + limits_.TimeToTransfer(0));
  }
  while (true) {
    PITH_RETURN_IF_ERROR(ParseUnread());
    const size_t size = request_->body().size();
    if (size > limits_.message_bytes) return MessageTooLarge(limits_);
    if (request_->is_whole()) return std::move(request_->body());
    PITH_RETURN_IF_ERROR(progress(size));
    ReadMore(Clock::now() + kProgressInterval);
    if (!open_) return absl::CancelledError("the request was cut short");
  }
}

void Connection::Respond(const Response& response) {
  const bool whole = request_->is_whole();
  open_ = open_ && whole && request_->keeps_alive();
  std::string head = HeadOf(response, open_);
  std::string_view body = response.body;
  if (request_->has_head() && request_->method() == "HEAD") body = {};
  const auto deadline = Clock::now() + limits_.TimeToTransfer(body.size());
  if (body.size() <= kPieceBytes) head += std::exchange(body, {});
  if (!channel_.Write(head, deadline) || !channel_.Write(body, deadline)) {
    open_ = false;
  } else if (!whole) {
    DiscardTheRest();
  }
}

// Stops after the head, whose reader may not want the body.
absl::Status Connection::ParseUnread() {
  const bool had_head = request_->has_head();
  std::string_view rest = unread_;
  while (!request_->is_whole() && request_->has_head() == had_head) {
    PITH_ASSIGN_OR_RETURN(const size_t taken, request_->Put(rest));
    if (taken == 0) break;
    rest.remove_prefix(taken);
  }
  unread_.erase(0, unread_.size() - rest.size());
  return absl::OkStatus();
}

bool Connection::ReadMore(Clock::time_point deadline) {
  std::array<char, kPieceBytes> piece;
  const std::optional<size_t> size = channel_.Read(piece, deadline);
  if (size == 0) open_ = false;
  unread_.append(piece.data(), size.value_or(0));
  return size > 0;
}

// Closing with bytes unread would reset the connection, and a client that is
// still sending would never see the answer.
void Connection::DiscardTheRest() {
  request_.emplace();  // Frees what came of the body.
  channel_.socket().EndWriting();
  const auto deadline = Clock::now() + 2s;
  while (Clock::now() < deadline && ReadMore(deadline)) unread_.clear();
}

}  // namespace pith::http
