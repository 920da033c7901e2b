// A call of Pith's services over gRPC.
#pragma once

#include <filesystem>
#include <vector>

#include "server/grpc/blocking_stream.h"
#include "server/services/calls/dispatcher.h"

namespace pith {

// Where calls come in, by which their callers are found.
struct Entrances {
  std::vector<int> ports;
  std::vector<std::filesystem::path> socket_paths;
};

void ServeOverGrpc(const Dispatcher& dispatcher, const Route& route,
                   const Entrances& entrances, BlockingStream& stream);

}  // namespace pith
