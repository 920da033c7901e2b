// The API as HTTP has it, all from the protos' descriptors.
#pragma once

#include <string>

#include <google/protobuf/descriptor.h>

namespace pith::http {

// Only such calls are served over HTTP.
bool IsUnary(const google::protobuf::MethodDescriptor& rpc);

// "/v1/batch-summarize" for BatchSummarize.
std::string HttpPathOf(const google::protobuf::MethodDescriptor& rpc);

// OpenAPI 3.1, as JSON.
std::string OpenApiDocument();

}  // namespace pith::http
