// Makes credentials of gRPC's C API usable by grpc::ServerBuilder.
#pragma once

#include <memory>
#include <string>

#include <grpc/grpc.h>
#include <grpc/grpc_security.h>
#include <grpcpp/security/server_credentials.h>

#include "compat/grpc_version.h"

#if __has_include(<grpc/credentials.h>)
#include <grpc/credentials.h>
#endif

namespace pith::compat {

class ServerCredentials final : public grpc::ServerCredentials {
 public:
  // Takes ownership.
#if PITH_GRPC_VERSION >= 1064
  explicit ServerCredentials(grpc_server_credentials* credentials)
      : grpc::ServerCredentials(credentials) {}
#else
  explicit ServerCredentials(grpc_server_credentials* credentials)
      : credentials_(credentials) {}
  ~ServerCredentials() override {
    grpc_server_credentials_release(credentials_);
  }

  void SetAuthMetadataProcessor(
      const std::shared_ptr<grpc::AuthMetadataProcessor>&) override {}

 private:
  int AddPortToServer(const std::string& address,
                      grpc_server* server) override {
    return grpc_server_add_http2_port(server, address.c_str(), credentials_);
  }

  grpc_server_credentials* const credentials_;
#endif
};

}  // namespace pith::compat
