#include "client/json/parser.h"

#include <simdjson.h>

#include <algorithm>
#include <vector>

#include <absl/strings/match.h>
#include <fmt/format.h>
#include <google/protobuf/message.h>

#include "client/failure.h"
#include "client/files/decoder.h"
#include "client/json/repair.h"
#include "proto/json/reader.h"

namespace pith::client {
namespace {

using google::protobuf::Message;

bool SameLetters(std::string_view a, std::string_view b) {
  return a.size() == b.size() &&
         absl::EqualsIgnoreCase({a.data(), a.size()}, {b.data(), b.size()});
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

bool HasItems(const Message& message, std::string_view field) {
  return message.GetReflection()->FieldSize(
             message,
             message.GetDescriptor()->FindFieldByName(std::string(field))) > 0;
}

// For a list of strings, data sets also have {"text": ["a", "b"]} and
// [{"text": "a"}, {"text": "b"}].
void Fill(std::string_view key, JsonReader::Value value,
          const JsonReader::Field& field, Message& message) {
  JsonReader reader({});
  if (!field.is_repeated() || field.type() != JsonReader::Field::TYPE_STRING) {
    return reader.FillField(key, value, field, message);
  }
  if (JsonReader::Value inner; value["text"].get(inner) == simdjson::SUCCESS) {
    return reader.FillField(key, inner, field, message);
  }
  std::vector<std::string> texts;
  if (simdjson::dom::array items; value.get(items) == simdjson::SUCCESS) {
    for (const JsonReader::Value item : items) {
      std::string_view text;
      if (item["text"].get(text) != simdjson::SUCCESS) break;
      texts.emplace_back(text);
    }
    if (texts.size() != items.size()) texts.clear();
  }
  if (texts.empty()) return reader.FillField(key, value, field, message);
  message.GetReflection()->ClearField(&message, &field);
  for (std::string& text : texts) {
    message.GetReflection()->AddString(&message, &field, std::move(text));
  }
}

}  // namespace

void ParseJson(std::string_view json, std::span<const Key> keys,
               Message& message) try {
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
      if (!key.unless.empty() && HasItems(message, key.unless)) break;
      if (again) throw RivalKeys(*filled, key);
      Fill(name, value, *type.FindFieldByName(std::string(key.field)), message);
      filled = &key;
      complete |= key.needed;
    }
  }
  if (!complete) {
    throw MissingKey("the key {:?} is missing; add it", needed->name);
  }
} catch (const JsonReader::Error& error) {
  throw Failure("{}", error.what());
}

void PutText(std::string_view field, std::string_view text,
             Message& message) try {
  const auto& target =
      *message.GetDescriptor()->FindFieldByName(std::string(field));
  const auto& reflection = *message.GetReflection();
  if (target.enum_type() != nullptr) {
    reflection.SetEnumValue(
        &message, &target,
        JsonReader::EnumNumber(field, text, *target.enum_type()));
  } else if (target.is_repeated()) {
    reflection.AddString(&message, &target, std::string(text));
  } else {
    reflection.SetString(&message, &target, std::string(text));
  }
} catch (const JsonReader::Error& error) {
  throw Failure("{}", error.what());
}

}  // namespace pith::client
