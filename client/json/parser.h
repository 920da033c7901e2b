// Users' JSON to messages, many times as fast as Protocol Buffers' own parser
// and more forgiving.
#pragma once

#include <span>
#include <string>
#include <string_view>

#include "client/failure.h"

namespace google::protobuf {
class Message;
}  // namespace google::protobuf

namespace pith::client {

// An object has none of the keys that are needed.
class MissingKey : public Failure {
 public:
  using Failure::Failure;
};

// A key of a JSON object, and the field that it fills.
struct Key {
  std::string_view name;
  std::string_view field = name;
  bool needed = false;  // Of the keys so marked, an object must have one.
  // Of a field's keys that are so marked, an object may have only one, unless
  // it also has an earlier key that is not.
  bool guessed = false;
  // A repeated field of earlier keys. Where that is filled, this key is
  // ignored.
  std::string_view unless;
};

// An object has two guessed keys for one field.
class RivalKeys : public Failure {
 public:
  RivalKeys(const Key& first, const Key& second)
      : Failure("give only one of {:?} and {:?}", first.name, second.name),
        first(first),
        second(second) {}

  Key first;
  Key second;
};

// Reads one JSON object into `message`, whose fields it replaces.
//  - At the top, only `keys` count, in any letter case. Of several for one
//    field, which stand together, the first wins. Below, the fields' own names
//    count.
//  - Other keys, and nulls, are ignored.
//  - What Python's json.dumps writes beyond JSON is read as RepairJson says.
//  - Values are read as JsonReader does.
// Fields are filled in the order of `keys`, up to a failure, which names the
// key.
void ParseJson(std::string_view json, std::span<const Key> keys,
               google::protobuf::Message& message);

// Sets or adds to `field`, as a JSON string would.
void PutText(std::string_view field, std::string_view text,
             google::protobuf::Message& message);

}  // namespace pith::client
