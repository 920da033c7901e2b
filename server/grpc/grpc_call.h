// Runs a route as a gRPC call: access control, admission, bytes to messages and
// back, and the record of it all.
#pragma once

#include <grpcpp/server_context.h>
#include <grpcpp/support/byte_buffer.h>
#include <grpcpp/support/sync_stream.h>

#include "server/grpc/server.h"
#include "server/services/calls/routes.h"

namespace pith {

// On the wire, every kind of call is a stream of messages each way. Serving
// each as such lets a call be refused before its request is read.
using ByteStream = grpc::ServerReaderWriter<grpc::ByteBuffer, grpc::ByteBuffer>;

struct Endpoint {
  Route route;
  const google::protobuf::MethodDescriptor& rpc;
  const ServerOptions& options;
  Host& host;
  Admission& admission;
  Arrivals& arrivals;
};

grpc::Status ServeCall(const Endpoint& endpoint, grpc::ServerContext& context,
                       ByteStream& stream);

}  // namespace pith
