#pragma once

#include <grpcpp/version_info.h>

// 1065 for gRPC 1.65.
#define PITH_GRPC_VERSION \
  (GRPC_CPP_VERSION_MAJOR * 1000 + GRPC_CPP_VERSION_MINOR)
