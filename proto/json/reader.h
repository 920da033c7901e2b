// JSON to messages, many times as fast as Protocol Buffers' own parser, and
// with messages that name the key at fault.
//
// It takes Protocol Buffers' JSON form, and more: a number may stand for a
// string, one value for a list of one, "html" for FORMAT_HTML, and a string for
// a message with a field `text`. Nulls are ignored.
#pragma once

#include <simdjson.h>

#include <cstddef>
#include <cstdint>
#include <stdexcept>
#include <string_view>

#include <google/protobuf/message.h>

namespace pith {

class JsonReader {
 public:
  using Field = google::protobuf::FieldDescriptor;
  using Message = google::protobuf::Message;
  using Value = simdjson::dom::element;

  // What its functions throw.
  struct Error : std::runtime_error {
    using std::runtime_error::runtime_error;
  };
  struct TooManyFields : Error {
    TooManyFields() : Error("too many fields") {}
  };

  struct Options {
    bool refuse_unknown_keys = false;
    size_t most_fields = SIZE_MAX;  // In all that this reader fills.
  };

  explicit JsonReader(const Options& options) : options_(options) {}

  // `key` names the object or value in an error.
  void FillMessage(std::string_view key, simdjson::dom::object object,
                   Message& message);
  // Replaces what the field holds.
  void FillField(std::string_view key, Value value, const Field& field,
                 Message& message);

  static int EnumNumber(std::string_view key, std::string_view name,
                        const google::protobuf::EnumDescriptor& type);

 private:
  void FillValue(std::string_view key, Value value, const Field& field,
                 Message& message);
  void FillInner(std::string_view key, Value value, Message& message);
  void FillMap(std::string_view key, Value value, const Field& field,
               Message& message);

  const Options options_;
  size_t fields_ = 0;
};

}  // namespace pith
