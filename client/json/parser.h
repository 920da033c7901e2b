// Users' JSON to messages, many times as fast as Protocol Buffers' own parser
// and more forgiving.
#pragma once

#include <span>
#include <string_view>

namespace google::protobuf {
class Message;
}

namespace pith::client {

// A key of a JSON object, and the field that it fills.
struct Key {
  std::string_view name;
  std::string_view field = name;
  bool needed = false;  // Of the keys so marked, an object must have one.
};

// Reads one JSON object into `message`, whose fields it replaces.
//  - At the top, only `keys` count, in any letter case. Of several for one
//    field, which stand together, the first wins. Below, the fields' own names
//    count.
//  - Other keys, and nulls, are ignored.
//  - A number may stand for a string, one value for a list of one, and "html"
//    for FORMAT_HTML. A string may stand for a message with a field `text`.
// Fields are filled in the order of `keys`, up to a failure, which names the
// key.
void ParseJson(std::string_view json, std::span<const Key> keys,
               google::protobuf::Message& message);

}  // namespace pith::client
