#include "proto/json/printer.h"

#include <algorithm>
#include <cmath>
#include <vector>

#include <absl/strings/ascii.h>
#include <absl/strings/escaping.h>
#include <fmt/compile.h>
#include <google/protobuf/message.h>
#include <google/protobuf/util/json_util.h>

#include "proto/json/code_points.h"

namespace pith {
namespace {

using google::protobuf::FieldDescriptor;
using google::protobuf::Message;
using google::protobuf::Reflection;

constexpr int kSingular = -1;  // The index of a field that is not repeated.

// Ends a list whose every item was followed by a comma.
void Close(char bracket, std::string& out) {
  if (out.back() == ',') out.pop_back();
  out += bracket;
}

void AppendKey(std::string_view name, std::string& out) {
  out += '"';
  out += name;
  out += '"';
  out += ':';
}

template <class Number>
void AppendNumber(Number number, std::string& out) {
  char digits[32];
  out.append(digits, fmt::format_to(digits, FMT_COMPILE("{}"), number));
}

template <class Real>
void AppendReal(Real number, std::string& out) {
  if (std::isfinite(number)) return AppendNumber(number, out);
  out += std::isnan(number) ? R"("NaN")"
         : number > 0       ? R"("Infinity")"
                            : R"("-Infinity")";
}

void AppendEnum(const FieldDescriptor& field, int number, JsonForm form,
                std::string& out) {
  const auto* value = field.enum_type()->FindValueByNumber(number);
  if (value == nullptr) return AppendNumber(number, out);
  AppendJsonString(
      form == JsonForm::kTerse ? ShortName(*value) : std::string(value->name()),
      out);
}

void AppendValue(const Message& message, const Reflection& reflection,
                 const FieldDescriptor& field, int index, JsonForm form,
                 std::string& out) {
#define PITH_GET(Type, ...)                                               \
  (index == kSingular                                                     \
       ? reflection.Get##Type(message, &field __VA_OPT__(, ) __VA_ARGS__) \
       : reflection.GetRepeated##Type(message, &field,                    \
                                      index __VA_OPT__(, ) __VA_ARGS__))
  switch (field.cpp_type()) {
    case FieldDescriptor::CPPTYPE_INT32:
      return AppendNumber(PITH_GET(Int32), out);
    case FieldDescriptor::CPPTYPE_UINT32:
      return AppendNumber(PITH_GET(UInt32), out);
    case FieldDescriptor::CPPTYPE_INT64:
      return AppendJsonString(std::to_string(PITH_GET(Int64)), out);
    case FieldDescriptor::CPPTYPE_UINT64:
      return AppendJsonString(std::to_string(PITH_GET(UInt64)), out);
    case FieldDescriptor::CPPTYPE_FLOAT:
      return AppendReal(PITH_GET(Float), out);
    case FieldDescriptor::CPPTYPE_DOUBLE:
      return AppendReal(PITH_GET(Double), out);
    case FieldDescriptor::CPPTYPE_BOOL:
      out += PITH_GET(Bool) ? "true" : "false";
      return;
    case FieldDescriptor::CPPTYPE_ENUM:
      return AppendEnum(field, PITH_GET(EnumValue), form, out);
    case FieldDescriptor::CPPTYPE_MESSAGE:
      return AppendJson(PITH_GET(Message), out, form);
    case FieldDescriptor::CPPTYPE_STRING: {
      std::string scratch;
      const std::string& text = PITH_GET(StringReference, &scratch);
      if (field.type() == FieldDescriptor::TYPE_STRING) {
        return AppendJsonString(text, out);
      }
      return AppendJsonString(absl::Base64Escape(text), out);
    }
  }
#undef PITH_GET
}

void AppendMap(const Message& message, const Reflection& reflection,
               const FieldDescriptor& field, JsonForm form, std::string& out) {
  std::vector<std::pair<std::string, const Message*>> entries;
  for (int i = 0; i < reflection.FieldSize(message, &field); ++i) {
    const Message& entry = reflection.GetRepeatedMessage(message, &field, i);
    std::string key;
    AppendValue(entry, *entry.GetReflection(), *field.message_type()->map_key(),
                kSingular, form, key);
    if (key.starts_with('"')) key = key.substr(1, key.size() - 2);
    entries.emplace_back(std::move(key), &entry);
  }
  std::ranges::sort(entries);
  out += '{';
  for (const auto& [key, entry] : entries) {
    AppendKey(key, out);
    AppendValue(*entry, *entry->GetReflection(),
                *field.message_type()->map_value(), kSingular, form, out);
    out += ',';
  }
  Close('}', out);
}

void AppendField(const Message& message, const Reflection& reflection,
                 const FieldDescriptor& field, JsonForm form,
                 std::string& out) {
  if (!field.is_repeated()) {
    return AppendValue(message, reflection, field, kSingular, form, out);
  }
  if (field.is_map()) {
    return AppendMap(message, reflection, field, form, out);
  }
  out += '[';
  for (int i = 0, size = reflection.FieldSize(message, &field); i < size; ++i) {
    AppendValue(message, reflection, field, i, form, out);
    out += ',';
  }
  Close(']', out);
}

bool IsPrinted(const Message& message, const Reflection& reflection,
               const FieldDescriptor& field, JsonForm form) {
  if (form == JsonForm::kFull && !field.has_presence()) return true;
  return field.is_repeated() ? reflection.FieldSize(message, &field) > 0
                             : reflection.HasField(message, &field);
}

bool IsPlain(char byte) {
  return byte >= ' ' && byte <= '~' && byte != '"' && byte != '\\';
}

// The bytes at the start that JSON takes as they are.
size_t PlainPrefix(std::string_view text) {
  constexpr size_t kBlock = 16;  // The compiler tests these at once.
  size_t size = 0;
  for (; size + kBlock <= text.size(); size += kBlock) {
    uint8_t plain = 0;
    for (size_t i = 0; i < kBlock; ++i) plain += IsPlain(text[size + i]);
    if (plain < kBlock) break;
  }
  while (size < text.size() && IsPlain(text[size])) ++size;
  return size;
}

// Controls, and the separators and overrides that break or reorder a line.
bool NeedsEscape(int32_t c) {
  return c <= 0x9f || (c >= 0x2028 && c <= 0x202e) ||
         (c >= 0x2066 && c <= 0x2069);
}

}  // namespace

void AppendJsonString(std::string_view text, std::string& out) {
  out += '"';
  while (true) {
    const size_t plain = PlainPrefix(text);
    out.append(text, 0, plain);
    text.remove_prefix(plain);
    if (text.empty()) break;
    const auto [c, bytes] = TakeCodePoint(text);
    if (c < 0) {
      out += "\uFFFD";
    } else if (c == '"' || c == '\\' || c == '\n') {
      out += {'\\', c == '\n' ? 'n' : bytes.front()};
    } else if (NeedsEscape(c)) {
      out += fmt::format("\\u{:04x}", c);
    } else {
      out += bytes;
    }
  }
  out += '"';
}

void AppendJson(const Message& message, std::string& out, JsonForm form) {
  const auto& type = *message.GetDescriptor();
  if (type.well_known_type() != type.WELLKNOWNTYPE_UNSPECIFIED) {
    // Times and the like have forms of their own, and are never many.
    std::string json;
    const bool valid =
        google::protobuf::util::MessageToJsonString(message, &json).ok();
    out += valid ? json : "null";
    return;
  }
  const Reflection& reflection = *message.GetReflection();
  out += '{';
  for (int i = 0; i < type.field_count(); ++i) {
    const FieldDescriptor& field = *type.field(i);
    if (!IsPrinted(message, reflection, field, form)) continue;
    AppendKey(field.name(), out);
    AppendField(message, reflection, field, form, out);
    out += ',';
  }
  Close('}', out);
}

std::string ShortName(const google::protobuf::EnumValueDescriptor& value) {
  // The first value is the others' prefix, and then UNSPECIFIED.
  const size_t prefix = value.type()->value(0)->name().rfind('_') + 1;
  return absl::AsciiStrToLower(value.name().substr(prefix));
}

}  // namespace pith
