#pragma once

#include <stdexcept>
#include <string>

#include <google/protobuf/descriptor.h>
#include <google/protobuf/message.h>

namespace pith {

// Every RPC has a request message of its own. The first use builds the
// descriptors of its file, which takes a while.
inline const google::protobuf::MethodDescriptor& RpcOf(
    const google::protobuf::Message& request) {
  const google::protobuf::Descriptor* type = request.GetDescriptor();
  const google::protobuf::FileDescriptor& file = *type->file();
  for (int s = 0; s < file.service_count(); ++s) {
    for (int m = 0; m < file.service(s)->method_count(); ++m) {
      const auto& rpc = *file.service(s)->method(m);
      if (rpc.input_type() == type) return rpc;
    }
  }
  throw std::logic_error("no RPC takes " + std::string(type->full_name()));
}

// Such as "/pith.v1.SummaryService/Summarize".
inline std::string GrpcPathOf(const google::protobuf::MethodDescriptor& rpc) {
  return "/" + std::string(rpc.service()->full_name()) + "/" +
         std::string(rpc.name());
}

}  // namespace pith
