#include "proto/json/reader.h"

#include <cmath>
#include <limits>
#include <string>
#include <vector>

#include <absl/strings/escaping.h>
#include <absl/strings/match.h>
#include <absl/strings/numbers.h>
#include <absl/strings/str_replace.h>
#include <fmt/format.h>
#include <fmt/ranges.h>

#include "proto/json/printer.h"

namespace pith {
namespace {

using google::protobuf::Descriptor;
using Value = JsonReader::Value;

[[noreturn]] void Expect(std::string_view key, std::string_view what) {
  constexpr size_t kLongestKey = 60;
  throw JsonReader::Error(
      fmt::format("{:?} must be {}", key.substr(0, kLongestKey), what));
}

// Of those in the type's oneof alone, if `choices`.
std::string FieldNames(const Descriptor& type, bool choices) {
  std::vector<std::string_view> names;
  for (int i = 0; i < type.field_count(); ++i) {
    if (choices && type.field(i)->real_containing_oneof() == nullptr) continue;
    names.emplace_back(type.field(i)->name());
  }
  return fmt::to_string(fmt::join(names, ", "));
}

simdjson::dom::object ToObject(std::string_view key, Value value) {
  if (value.is_object()) return value.get_object().value_unsafe();
  Expect(key, "an object");
}

std::string ToString(std::string_view key, Value value) {
  if (value.is_string()) return std::string(value.get_string().value_unsafe());
  if (value.is_number()) return simdjson::minify(value);
  Expect(key, "a string");
}

std::string ToBytes(std::string_view key, Value value) {
  const std::string text = ToString(key, value);
  std::string bytes;
  if (absl::Base64Unescape(text, &bytes) ||
      absl::WebSafeBase64Unescape(text, &bytes)) {
    return bytes;
  }
  Expect(key, "in Base64");
}

bool ToBool(std::string_view key, Value value) {
  if (value.is_bool()) return value.get_bool().value_unsafe();
  Expect(key, "true or false");
}

double ToReal(std::string_view key, Value value) {
  if (value.is_number()) return value.get_double().value_unsafe();
  double number = 0;
  if (value.is_string() && absl::SimpleAtod(ToString(key, value), &number)) {
    return number;
  }
  Expect(key, "a number");
}

float ToFloat(std::string_view key, Value value) {
  const double number = ToReal(key, value);
  if (std::abs(number) > std::numeric_limits<float>::max()) {
    Expect(key, "a smaller number");
  }
  return static_cast<float>(number);
}

template <class Integer>
Integer ToInteger(std::string_view key, Value value) {
  using Range = std::numeric_limits<Integer>;
  if (Integer exact = 0; (value.is_string() || value.is_number()) &&
                         absl::SimpleAtoi(ToString(key, value), &exact)) {
    return exact;
  }
  const double number = ToReal(key, value);  // Such as 3.0 or 1e3.
  if (number == std::trunc(number) && number >= Range::min() &&
      number < std::ldexp(1, Range::digits)) {
    return static_cast<Integer>(number);
  }
  Expect(key, fmt::format("a whole number {}below 2^{}",
                          Range::is_signed ? "" : "from 0, ", Range::digits));
}

}  // namespace

void JsonReader::FillMessage(std::string_view key, simdjson::dom::object object,
                             Message& message) {
  const Descriptor& type = *message.GetDescriptor();
  int choices = 0;
  for (const auto [name, member] : object) {
    const Field* field = type.FindFieldByName(std::string(name));
    if (field == nullptr)
      field = type.FindFieldByCamelcaseName(std::string(name));
    if (field == nullptr && options_.refuse_unknown_keys) {
      Expect(name, fmt::format("left out; a {} has {}", type.name(),
                               type.field_count() == 0
                                   ? "no fields"
                                   : FieldNames(type, /*choices=*/false)));
    }
    if (field == nullptr || member.is_null()) continue;
    FillField(name, member, *field, message);
    choices += field->real_containing_oneof() != nullptr;
  }
  // A budget with a misspelt key must not pass for none.
  const int oneofs = type.real_oneof_decl_count();
  if (choices > oneofs || (choices < oneofs && !options_.refuse_unknown_keys)) {
    Expect(key, "an object with exactly one of " +
                    FieldNames(type, /*choices=*/true));
  }
}

void JsonReader::FillField(std::string_view key, Value value,
                           const Field& field, Message& message) {
  message.GetReflection()->ClearField(&message, &field);
  if (field.is_map()) return FillMap(key, value, field, message);
  simdjson::dom::array items;
  if (!field.is_repeated() || value.get(items) != simdjson::SUCCESS) {
    return FillValue(key, value, field, message);
  }
  for (const Value item : items) FillValue(key, item, field, message);
}

int JsonReader::EnumNumber(std::string_view key, std::string_view name,
                           const google::protobuf::EnumDescriptor& type) {
  const std::string wanted =
      absl::StrReplaceAll(std::string(name), {{"-", "_"}});
  std::vector<std::string> names;
  for (int i = 0; i < type.value_count(); ++i) {
    const auto& candidate = *type.value(i);
    if (wanted == candidate.name() ||
        absl::EqualsIgnoreCase(wanted, ShortName(candidate)) ||
        wanted == std::to_string(candidate.number())) {
      return candidate.number();
    }
    if (candidate.number() != 0) names.push_back(ShortName(candidate));
  }
  Expect(key, fmt::format("one of {}", fmt::join(names, ", ")));
}

// Sets a singular field, or adds to a repeated one.
void JsonReader::FillValue(std::string_view key, Value value,
                           const Field& field, Message& message) {
  if (++fields_ > options_.most_fields) throw TooManyFields();
  const auto& reflection = *message.GetReflection();
#define PITH_PUT(Type, value)                                          \
  (field.is_repeated() ? reflection.Add##Type(&message, &field, value) \
                       : reflection.Set##Type(&message, &field, value))
  switch (field.cpp_type()) {
    case Field::CPPTYPE_STRING:
      return PITH_PUT(String, field.type() == Field::TYPE_BYTES
                                  ? ToBytes(key, value)
                                  : ToString(key, value));
    case Field::CPPTYPE_BOOL:
      return PITH_PUT(Bool, ToBool(key, value));
    case Field::CPPTYPE_INT32:
      return PITH_PUT(Int32, ToInteger<int32_t>(key, value));
    case Field::CPPTYPE_UINT32:
      return PITH_PUT(UInt32, ToInteger<uint32_t>(key, value));
    case Field::CPPTYPE_INT64:
      return PITH_PUT(Int64, ToInteger<int64_t>(key, value));
    case Field::CPPTYPE_UINT64:
      return PITH_PUT(UInt64, ToInteger<uint64_t>(key, value));
    case Field::CPPTYPE_FLOAT:
      return PITH_PUT(Float, ToFloat(key, value));
    case Field::CPPTYPE_DOUBLE:
      return PITH_PUT(Double, ToReal(key, value));
    case Field::CPPTYPE_ENUM:
      return PITH_PUT(
          EnumValue, EnumNumber(key, ToString(key, value), *field.enum_type()));
    case Field::CPPTYPE_MESSAGE:
      return FillInner(key, value,
                       field.is_repeated()
                           ? *reflection.AddMessage(&message, &field)
                           : *reflection.MutableMessage(&message, &field));
  }
#undef PITH_PUT
}

void JsonReader::FillInner(std::string_view key, Value value,
                           Message& message) {
  const Field* text = value.is_string()
                          ? message.GetDescriptor()->FindFieldByName("text")
                          : nullptr;
  if (text != nullptr) return FillField(key, value, *text, message);
  FillMessage(key, ToObject(key, value), message);
}

// The API's maps all have strings for keys.
void JsonReader::FillMap(std::string_view key, Value value, const Field& field,
                         Message& message) {
  const Descriptor& type = *field.message_type();
  for (const auto [name, member] : ToObject(key, value)) {
    Message& entry = *message.GetReflection()->AddMessage(&message, &field);
    entry.GetReflection()->SetString(&entry, type.map_key(), std::string(name));
    FillValue(name, member, *type.map_value(), entry);
  }
}

}  // namespace pith
