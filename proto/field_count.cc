#include "proto/field_count.h"

#include <google/protobuf/io/coded_stream.h>

namespace pith {
namespace {

using google::protobuf::Descriptor;
using google::protobuf::FieldDescriptor;
using google::protobuf::io::CodedInputStream;

// The low three bits of a tag: protobuf.dev/programming-guides/encoding.
enum WireType { kVarint, kFixed64, kSized, kGroup, kEndOfGroup, kFixed32 };

bool Skip(uint32_t wire_type, CodedInputStream& input) {
  uint64_t number = 0;
  int size = 0;
  switch (wire_type) {
    case kVarint:
      return input.ReadVarint64(&number);
    case kFixed64:
      return input.Skip(8);
    case kFixed32:
      return input.Skip(4);
    case kSized:
      return input.ReadVarintSizeAsInt(&size) && input.Skip(size);
    default:
      // What a group holds is counted with the fields around it.
      return wire_type == kGroup || wire_type == kEndOfGroup;
  }
}

// False to stop counting. The API has no recursive message, so the depth is
// that of the types.
bool Count(const Descriptor& type, CodedInputStream& input, size_t most,
           size_t& count) {
  while (const uint32_t tag = input.ReadTag()) {
    if (++count > most) return false;
    const FieldDescriptor* field = type.FindFieldByNumber(tag >> 3);
    if (tag % 8 == kSized && field != nullptr && field->message_type()) {
      const auto outer = input.ReadLengthAndPushLimit();
      if (!Count(*field->message_type(), input, most, count)) return false;
      input.PopLimit(outer);
    } else if (!Skip(tag % 8, input)) {
      return false;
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
