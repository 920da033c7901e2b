#include "server/grpc/reflection.h"

#include <algorithm>
#include <atomic>
#include <vector>

#include <absl/cleanup/cleanup.h>
#include <google/protobuf/descriptor.pb.h>
#include <grpcpp/support/proto_buffer_reader.h>

#include "grpc/health/v1/health.pb.h"
#include "grpc/reflection/v1/reflection.pb.h"

namespace pith {
namespace {

using google::protobuf::DescriptorPool;
using google::protobuf::FileDescriptor;
using Request = grpc::reflection::v1::ServerReflectionRequest;
using Response = grpc::reflection::v1::ServerReflectionResponse;

// Reflection needs no token and holds a thread for each stream, so strangers
// could otherwise take all the threads.
constexpr int kMostStreams = 32;
std::atomic<int> open_streams = 0;

constexpr size_t kMostRequestBytes = 64 << 10;

void SetNotFound(Response& response) {
  response.mutable_error_response()->set_error_code(grpc::NOT_FOUND);
  response.mutable_error_response()->set_error_message("not found");
}

// The file, and then all that it imports.
void SetFiles(const FileDescriptor* first, Response& response) {
  if (first == nullptr) return SetNotFound(response);
  std::vector files = {first};
  for (size_t i = 0; i < files.size(); ++i) {
    google::protobuf::FileDescriptorProto proto;
    files[i]->CopyTo(&proto);
    response.mutable_file_descriptor_response()->add_file_descriptor_proto(
        proto.SerializeAsString());
    for (int d = 0; d < files[i]->dependency_count(); ++d) {
      const FileDescriptor* imported = files[i]->dependency(d);
      if (!std::ranges::contains(files, imported)) files.push_back(imported);
    }
  }
}

void SetServices(std::set<std::string> services, Response& response) {
  for (const auto* type : {grpc::health::v1::HealthCheckRequest::descriptor(),
                           Request::descriptor()}) {
    services.emplace(type->file()->service(0)->full_name());
  }
  for (const std::string& name : services) {
    response.mutable_list_services_response()->add_service()->set_name(name);
  }
}

Response Answer(const std::set<std::string>& services, const Request& request) {
  const DescriptorPool& pool = *DescriptorPool::generated_pool();
  Response response;
  response.set_valid_host(request.host());
  *response.mutable_original_request() = request;
  switch (request.message_request_case()) {
    case Request::kListServices:
      SetServices(services, response);
      break;
    case Request::kFileByFilename:
      SetFiles(pool.FindFileByName(request.file_by_filename()), response);
      break;
    case Request::kFileContainingSymbol:
      SetFiles(pool.FindFileContainingSymbol(request.file_containing_symbol()),
               response);
      break;
    case Request::kAllExtensionNumbersOfType:  // The API has no extensions.
      response.mutable_all_extension_numbers_response()->set_base_type_name(
          request.all_extension_numbers_of_type());
      break;
    default:
      SetNotFound(response);
  }
  return response;
}

absl::Status Converse(const std::set<std::string>& services,
                      BlockingStream& stream) {
  const absl::Cleanup close = [] { --open_streams; };
  if (++open_streams > kMostStreams) {
    return absl::ResourceExhaustedError("too many reflection streams are open");
  }
  while (stream.Read() == BlockingStream::Reading::kMessage) {
    Request request;
    grpc::ProtoBufferReader bytes(&stream.received());
    if (stream.received().Length() > kMostRequestBytes ||
        !request.ParseFromZeroCopyStream(&bytes)) {
      return absl::InvalidArgumentError("the request is malformed");
    }
    const Response response = Answer(services, request);
    if (!stream.Write(ToBytes(response, response.ByteSizeLong()))) break;
  }
  return absl::OkStatus();
}

}  // namespace

bool IsReflection(std::string_view path) {
  return path == "/grpc.reflection.v1.ServerReflection/ServerReflectionInfo" ||
         path ==
             "/grpc.reflection.v1alpha.ServerReflection/ServerReflectionInfo";
}

void ServeReflection(const std::set<std::string>& services,
                     BlockingStream& stream) {
  stream.Finish({}, Converse(services, stream), std::chrono::seconds(10));
}

}  // namespace pith
