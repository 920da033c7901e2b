#include "server/http/openapi.h"

#include <map>
#include <vector>

#include <absl/strings/ascii.h>
#include <absl/strings/str_replace.h>
#include <fmt/format.h>
#include <fmt/ranges.h>
#include <google/protobuf/descriptor.pb.h>

#include "proto/json/printer.h"

namespace pith::embedded {
std::string_view CommentedDescriptors();
}

namespace pith::http {
namespace {

using google::protobuf::Descriptor;
using google::protobuf::FieldDescriptor;
using google::protobuf::MethodDescriptor;

// Each function here returns the members of a JSON object, without its braces.

template <class Described>
std::string Description(const Described& part) {
  google::protobuf::SourceLocation source;
  if (!part.GetSourceLocation(&source)) return R"("description":"")";
  std::string text =
      absl::StrReplaceAll(source.leading_comments, {{"\n ", "\n"}});
  absl::StripAsciiWhitespace(&text);
  std::string json = R"("description":)";
  AppendJsonString(text, json);
  return json;
}

std::string Values(const google::protobuf::EnumDescriptor& type) {
  std::vector<std::string_view> names;
  names.reserve(type.value_count());
  for (int i = 0; i < type.value_count(); ++i) {
    names.emplace_back(type.value(i)->name());
  }
  return fmt::format(R"("type":"string","enum":["{}"])",
                     fmt::join(names, "\",\""));
}

// Collects the schema of each message that is referred to.
class Schemas {
 public:
  std::string Reference(const Descriptor& type) {
    if (type.full_name() == "google.protobuf.Timestamp") {
      return R"("type":"string","format":"date-time")";
    }
    const std::string name(
        type.full_name().substr(type.file()->package().size() + 1));
    if (by_name_.try_emplace(name).second) by_name_[name] = OfMessage(type);
    return fmt::format(R"("$ref":"#/components/schemas/{}")", name);
  }

  std::string All() const {
    std::vector<std::string> members;
    members.reserve(by_name_.size());
    for (const auto& [name, schema] : by_name_) {
      members.push_back(fmt::format(R"("{}":{{{}}})", name, schema));
    }
    return fmt::to_string(fmt::join(members, ","));
  }

 private:
  std::string OfMessage(const Descriptor& type) {
    std::vector<std::string> properties;
    for (int i = 0; i < type.field_count(); ++i) {
      const FieldDescriptor& field = *type.field(i);
      properties.push_back(fmt::format(R"("{}":{{{},{}}})", field.name(),
                                       OfField(field), Description(field)));
    }
    return fmt::format(R"("type":"object",{},"properties":{{{}}})",
                       Description(type), fmt::join(properties, ","));
  }

  std::string OfField(const FieldDescriptor& field) {
    if (field.is_map()) {
      return fmt::format(R"("type":"object","additionalProperties":{{{}}})",
                         OfValue(*field.message_type()->map_value()));
    }
    if (!field.is_repeated()) return OfValue(field);
    return fmt::format(R"("type":"array","items":{{{}}})", OfValue(field));
  }

  std::string OfValue(const FieldDescriptor& field) {
    switch (field.cpp_type()) {
      case FieldDescriptor::CPPTYPE_MESSAGE:
        return Reference(*field.message_type());
      case FieldDescriptor::CPPTYPE_ENUM:
        return Values(*field.enum_type());
      case FieldDescriptor::CPPTYPE_BOOL:
        return R"("type":"boolean")";
      case FieldDescriptor::CPPTYPE_INT32:
        return R"("type":"integer","format":"int32")";
      case FieldDescriptor::CPPTYPE_UINT32:
        return R"("type":"integer","minimum":0,"maximum":4294967295)";
      case FieldDescriptor::CPPTYPE_INT64:
      case FieldDescriptor::CPPTYPE_UINT64:
        return R"("type":"string","format":"int64")";
      case FieldDescriptor::CPPTYPE_FLOAT:
      case FieldDescriptor::CPPTYPE_DOUBLE:
        return R"("type":"number")";
      default:
        return field.type() == FieldDescriptor::TYPE_BYTES
                   ? R"("type":"string","contentEncoding":"base64")"
                   : R"("type":"string")";
    }
  }

  std::map<std::string, std::string> by_name_;
};

std::string PathItem(const MethodDescriptor& rpc, Schemas& schemas) {
  const auto content = [&](const Descriptor& type) {
    return fmt::format(
        R"("content":{{"application/json":{{"schema":{{{}}}}}}})",
        schemas.Reference(type));
  };
  return fmt::format(
      R"("{}":{{"post":{{"operationId":"{}","tags":["{}"],{},"requestBody":{{{}}},)"
      R"("responses":{{"200":{{"description":"Success.",{}}},)"
      R"("default":{{"$ref":"#/components/responses/Error"}}}}}}}})",
      HttpPathOf(rpc), rpc.name(), rpc.service()->name(), Description(rpc),
      content(*rpc.input_type()), content(*rpc.output_type()));
}

constexpr char kDocument[] =
    R"({
"openapi":"3.1.0",
"info":{"title":"Pith","version":")" PITH_RELEASE
    R"(","description":"Extractive summaries, training and ROUGE."},
"security":[{},{"token":[]}],
"paths":{$PATHS},
"components":{
"securitySchemes":{"token":{"type":"http","scheme":"bearer","description":"Needed if pithd has --tokens."}},
"responses":{"Error":{"description":"A failure. With the header Retry-After, it is worth another try.",
"content":{"application/json":{"schema":{"type":"object","required":["code","status","message"],"properties":{
"code":{"type":"integer","description":"The gRPC status code."},
"status":{"type":"string","description":"Its name, such as INVALID_ARGUMENT."},
"message":{"type":"string","description":"The cause and the remedy, in one line."}}}}}}},
"schemas":{$SCHEMAS}}}
)";

}  // namespace

bool IsUnary(const MethodDescriptor& rpc) {
  return !rpc.client_streaming() && !rpc.server_streaming();
}

std::string HttpPathOf(const MethodDescriptor& rpc) {
  std::string path = "/v1/";
  char before = 0;
  for (const char letter : rpc.name()) {
    if (absl::ascii_isupper(letter) && absl::ascii_islower(before)) path += '-';
    path += absl::ascii_tolower(before = letter);
  }
  return path;
}

std::string OpenApiDocument() {
  const std::string_view bytes = embedded::CommentedDescriptors();
  google::protobuf::FileDescriptorSet files;
  if (!files.ParseFromArray(bytes.data(), bytes.size())) std::abort();
  google::protobuf::DescriptorPool pool;
  Schemas schemas;
  std::vector<std::string> paths;
  for (const auto& proto : files.file()) {
    const google::protobuf::FileDescriptor& file = *pool.BuildFile(proto);
    for (int s = 0; s < file.service_count(); ++s) {
      for (int m = 0; m < file.service(s)->method_count(); ++m) {
        const MethodDescriptor& rpc = *file.service(s)->method(m);
        if (IsUnary(rpc)) paths.push_back(PathItem(rpc, schemas));
      }
    }
  }
  return absl::StrReplaceAll(
      kDocument, {{"$PATHS", fmt::to_string(fmt::join(paths, ",\n"))},
                  {"$SCHEMAS", schemas.All()}});
}

}  // namespace pith::http
