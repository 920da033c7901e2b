#include "server/field_count.h"

#include <google/protobuf/io/coded_stream.h>
#include <google/protobuf/wire_format_lite.h>

namespace pith {
namespace {

using google::protobuf::Descriptor;
using google::protobuf::FieldDescriptor;
using google::protobuf::internal::WireFormatLite;
using google::protobuf::io::CodedInputStream;

// False to stop counting. The API has no recursive message, so the depth is
// that of the types.
bool Count(const Descriptor& type, CodedInputStream& input, size_t most,
           size_t& count) {
  while (const uint32_t tag = input.ReadTag()) {
    if (++count > most) return false;
    const FieldDescriptor* field =
        type.FindFieldByNumber(WireFormatLite::GetTagFieldNumber(tag));
    switch (WireFormatLite::GetTagWireType(tag)) {
      case WireFormatLite::WIRETYPE_START_GROUP:
      case WireFormatLite::WIRETYPE_END_GROUP:
        continue;  // What a group holds is counted with the fields around it.
      case WireFormatLite::WIRETYPE_LENGTH_DELIMITED:
        if (field != nullptr && field->message_type() != nullptr) {
          const auto outer = input.ReadLengthAndPushLimit();
          if (!Count(*field->message_type(), input, most, count)) return false;
          input.PopLimit(outer);
          continue;
        }
        [[fallthrough]];
      default:
        if (!WireFormatLite::SkipField(&input, tag)) return false;
    }
  }
  return true;
}

}  // namespace

size_t CountFields(const Descriptor& type,
                   google::protobuf::io::ZeroCopyInputStream& bytes,
                   size_t most) {
  CodedInputStream input(&bytes);
  size_t count = 0;
  Count(type, input, most, count);
  return count;
}

}  // namespace pith
