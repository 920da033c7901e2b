// How a command fails: it throws, and main prints the message, which is one
// line that names the cause and the remedy.
#pragma once

#include <stdexcept>
#include <string>
#include <string_view>
#include <utility>

#include <absl/status/status.h>
#include <fmt/format.h>

namespace pith::client {

// Exit status 1, unless the code is kInvalidArgument.
class Failure : public std::runtime_error {
 public:
  Failure(absl::StatusCode code, const std::string& message)
      : std::runtime_error(message), code_(code) {}

  template <class... Values>
  explicit Failure(fmt::format_string<Values...> format, Values&&... values)
      : Failure(absl::StatusCode::kUnknown,
                fmt::format(format, std::forward<Values>(values)...)) {}

  absl::StatusCode code() const { return code_; }
  bool wrong_call() const {
    return code_ == absl::StatusCode::kInvalidArgument;
  }

 private:
  absl::StatusCode code_;
};

// The services refused a call that is worth another try.
class Overload : public Failure {
 public:
  explicit Overload(const std::string& message)
      : Failure(absl::StatusCode::kResourceExhausted, message) {}
};

// Exit status 2.
class WrongCall : public Failure {
 public:
  template <class... Values>
  explicit WrongCall(fmt::format_string<Values...> format, Values&&... values)
      : Failure(absl::StatusCode::kInvalidArgument,
                fmt::format(format, std::forward<Values>(values)...)) {}
};

// Calls `work`. If it fails, the message starts with `source`, such as a file's
// name, and the exit status is 1: that source is at fault, and not the call.
template <class Work>
auto WithErrorPrefix(std::string_view source, Work work) {
  try {
    return work();
  } catch (const Failure& failure) {
    throw Failure("{}: {}", source, failure.what());
  }
}

}  // namespace pith::client
