// Messages to JSON, in Protocol Buffers' own form but many times as fast as its
// printer: fields under their own names, also at their default values, and the
// keys of maps sorted.
#pragma once

#include <string>
#include <string_view>

namespace google::protobuf {
class EnumValueDescriptor;
class Message;
}  // namespace google::protobuf

namespace pith {

enum class JsonForm {
  kFull,
  kTerse,  // As people write it: no defaults, and "html" for FORMAT_HTML.
};

// Appends `message`, on one line that is safe to show on a terminal.
void AppendJson(const google::protobuf::Message& message, std::string& out,
                JsonForm form = JsonForm::kFull);

// Appends `text` as a JSON string, with U+FFFD for invalid bytes.
void AppendJsonString(std::string_view text, std::string& out);

// "html" for FORMAT_HTML.
std::string ShortName(const google::protobuf::EnumValueDescriptor& value);

}  // namespace pith
