// Estimates how much of a message has arrived.
//
// gRPC tells a message's size only once it holds all of it, and a crowd of
// senders outruns its quota. So this asks the system what the connection has
// received, and shares that among the messages that are arriving on it.
#pragma once

#include <cstddef>
#include <cstdint>
#include <functional>
#include <span>
#include <string>

namespace pith {

class ArrivalMeter {
 public:
  // Counts from now. See os/tcp_table.h for the arguments.
  ArrivalMeter(std::string peer, std::span<const int> ports);
  ArrivalMeter(const ArrivalMeter&) = delete;
  ~ArrivalMeter();

  // Always 0 for a Unix socket.
  size_t Bytes();

 private:
  const std::string peer_;
  const std::function<uint64_t()> connection_bytes_;
  uint64_t seen_;
  size_t bytes_ = 0;
};

}  // namespace pith
