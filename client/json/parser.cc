#include "client/json/parser.h"

#include <simdjson.h>

#include <algorithm>
#include <cmath>
#include <limits>

#include <absl/strings/ascii.h>
#include <absl/strings/match.h>
#include <fmt/format.h>
#include <google/protobuf/message.h>

#include "client/failure.h"
#include "client/files/decoder.h"
#include "client/json/repair.h"

namespace pith::client {
namespace {

using google::protobuf::FieldDescriptor;
using google::protobuf::Message;
using simdjson::dom::element;

bool SameLetters(std::string_view a, std::string_view b) {
  return a.size() == b.size() &&
         absl::EqualsIgnoreCase({a.data(), a.size()}, {b.data(), b.size()});
}

[[noreturn]] void Expect(std::string_view key, std::string_view what) {
  throw Failure("{:?} must be {}", key, what);
}

int ToEnum(std::string_view key, std::string_view name,
           const google::protobuf::EnumDescriptor& type) {
  std::vector<std::string> names;
  for (int i = 0; i < type.value_count(); ++i) {
    const auto& candidate = *type.value(i);
    if (name == candidate.name() || SameLetters(name, ShortName(candidate))) {
      return candidate.number();
    }
    if (candidate.number() != 0) names.push_back(ShortName(candidate));
  }
  Expect(key, fmt::format("one of {}", fmt::join(names, ", ")));
}

std::string ToString(std::string_view key, element value) {
  if (value.is_string()) return std::string(value.get_string().value_unsafe());
  if (value.is_number()) return simdjson::minify(value);
  Expect(key, "a string");
}

double ToReal(std::string_view key, element value) {
  if (value.is_number()) return value.get_double().value_unsafe();
  Expect(key, "a number");
}

int32_t ToInteger(std::string_view key, element value) {
  const double number = ToReal(key, value);
  if (number == std::trunc(number) &&
      std::abs(number) <= std::numeric_limits<int32_t>::max()) {
    return static_cast<int32_t>(number);
  }
  Expect(key, "a whole number below 2^31");
}

std::string FieldNames(const google::protobuf::Descriptor& type) {
  std::string names;
  for (int i = 0; i < type.field_count(); ++i) {
    names.append(i == 0 ? "" : ", ").append(type.field(i)->name());
  }
  return names;
}

void FillField(std::string_view key, element value,
               const FieldDescriptor& field, Message& message);

void FillMessage(std::string_view key, element value, Message& message) {
  const auto& type = *message.GetDescriptor();
  if (value.is_string()) {
    const FieldDescriptor* text = type.FindFieldByName("text");
    if (text != nullptr) return FillField(key, value, *text, message);
  }
  simdjson::dom::object object;
  if (value.get(object) != simdjson::SUCCESS) Expect(key, "an object");
  int known = 0;
  for (const auto [name, member] : object) {
    const FieldDescriptor* field = type.FindFieldByName(std::string(name));
    if (field == nullptr || member.is_null()) continue;
    FillField(name, member, *field, message);
    ++known;
  }
  // A budget with a misspelt key must not pass for none.
  if (type.real_oneof_decl_count() > 0 && known != 1) {
    Expect(key, "an object with exactly one of " + FieldNames(type));
  }
}

// Sets a singular field, or adds to a repeated one.
void FillValue(std::string_view key, element value,
               const FieldDescriptor& field, Message& message) {
  const auto& reflection = *message.GetReflection();
#define PITH_PUT(Type, value)                                          \
  (field.is_repeated() ? reflection.Add##Type(&message, &field, value) \
                       : reflection.Set##Type(&message, &field, value))
  switch (field.cpp_type()) {
    case FieldDescriptor::CPPTYPE_STRING:
      return PITH_PUT(String, ToString(key, value));
    case FieldDescriptor::CPPTYPE_INT32:
      return PITH_PUT(Int32, ToInteger(key, value));
    case FieldDescriptor::CPPTYPE_DOUBLE:
      return PITH_PUT(Double, ToReal(key, value));
    case FieldDescriptor::CPPTYPE_ENUM:
      return PITH_PUT(EnumValue,
                      ToEnum(key, ToString(key, value), *field.enum_type()));
    case FieldDescriptor::CPPTYPE_MESSAGE:
      return FillMessage(key, value,
                         field.is_repeated()
                             ? *reflection.AddMessage(&message, &field)
                             : *reflection.MutableMessage(&message, &field));
    default:
      Expect(key, "left out");
  }
#undef PITH_PUT
}

void FillField(std::string_view key, element value,
               const FieldDescriptor& field, Message& message) {
  message.GetReflection()->ClearField(&message, &field);
  simdjson::dom::array items;
  if (!field.is_repeated() || value.get(items) != simdjson::SUCCESS) {
    return FillValue(key, value, field, message);
  }
  for (const element item : items) FillValue(key, item, field, message);
}

// Valid until the thread's next call.
simdjson::dom::object ParseObject(std::string_view json) {
  thread_local simdjson::dom::parser parser;
  simdjson::dom::object object;
  auto error = parser.parse(json.data(), json.size()).get(object);
  if (error != simdjson::SUCCESS) {
    error = parser.parse(RepairJson(json)).get(object);
  }
  if (error == simdjson::SUCCESS) return object;
  CheckText(json);
  if (json.starts_with('[')) {
    throw Failure(
        "a JSON list; write one object on each line, as jq -c '.[]' does");
  }
  // The commonest errors have the least helpful words.
  const bool vague =
      error == simdjson::TAPE_ERROR || error == simdjson::INCORRECT_TYPE;
  throw Failure(
      "not a JSON object{}; write one whole object on each line",
      vague ? "" : fmt::format(" ({})", simdjson::error_message(error)));
}

}  // namespace

void ParseJson(std::string_view json, std::span<const Key> keys,
               Message& message) {
  const simdjson::dom::object object = ParseObject(json);
  const auto& type = *message.GetDescriptor();
  const auto needed = std::ranges::find(keys, true, &Key::needed);
  bool complete = needed == keys.end();
  const Key* filled = nullptr;  // The last that filled a field.
  for (const Key& key : keys) {
    const bool again = filled != nullptr && key.field == filled->field;
    if (again && !(filled->guessed && key.guessed)) continue;
    for (const auto [name, value] : object) {
      if (!SameLetters(name, key.name) || value.is_null()) continue;
      if (again) throw RivalKeys(*filled, key);
      FillField(name, value, *type.FindFieldByName(std::string(key.field)),
                message);
      filled = &key;
      complete |= key.needed;
    }
  }
  if (!complete) {
    throw MissingKey("the key {:?} is missing; add it", needed->name);
  }
}

void PutText(std::string_view field, std::string_view text, Message& message) {
  const auto& target =
      *message.GetDescriptor()->FindFieldByName(std::string(field));
  const auto& reflection = *message.GetReflection();
  if (target.enum_type() != nullptr) {
    reflection.SetEnumValue(&message, &target,
                            ToEnum(field, text, *target.enum_type()));
  } else if (target.is_repeated()) {
    reflection.AddString(&message, &target, std::string(text));
  } else {
    reflection.SetString(&message, &target, std::string(text));
  }
}

std::string ShortName(const google::protobuf::EnumValueDescriptor& value) {
  const std::string name(value.name());
  return absl::AsciiStrToLower(name.substr(name.rfind('_') + 1));
}

}  // namespace pith::client
