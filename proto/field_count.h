// An empty field takes two bytes on the wire and up to a hundred times as many
// once parsed, so a limit on bytes alone would not bound memory.
#pragma once

#include <cstddef>

#include <google/protobuf/descriptor.h>
#include <google/protobuf/io/zero_copy_stream.h>

namespace pith {

// The fields of an encoded message, and of the messages in it, without parsing
// it. Stops once past `most`, or where the encoding is malformed.
size_t CountFields(const google::protobuf::Descriptor& type,
                   google::protobuf::io::ZeroCopyInputStream& bytes,
                   size_t most);

}  // namespace pith
