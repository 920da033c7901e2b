// Reads the messages of Slack's export and of its API. simdjson's on-demand
// parser shows each string as it is written, which gives true offsets.

#include <simdjson.h>

#include <string>
#include <utility>
#include <vector>

#include "engine/text/characters.h"
#include "engine/text/formats/transcript/slack_markup.h"
#include "engine/text/formats/transcript/speakers.h"
#include "engine/text/formats/transcript/transcript.h"
#include "engine/text/formats/transcript/turns.h"

namespace pith {
namespace {

namespace json = simdjson::ondemand;

struct Message {
  std::string_view text;  // In the source, with JSON's escapes.
  std::string user;       // An id.
  std::string name;
  bool is_event = false;  // Somebody joined, set the topic or the like.
};

std::string StringOf(json::value value) {
  std::string_view text;
  if (value.get(text) != simdjson::SUCCESS || text.size() > kLongestName)
    return "";
  return std::string(text);
}

// `copy` is the copy of `source` that the parser reads.
Message MessageOf(json::object object, std::string_view source,
                  const char* copy) {
  Message message;
  for (json::field field : object) {
    const json::raw_json_string key = field.key();
    json::value value = field.value();
    const json::json_type type = value.type();
    if (key == "user_profile" && type == json::json_type::object) {
      for (json::field part : value.get_object()) {
        if (part.key() == "real_name") message.name = StringOf(part.value());
      }
    }
    if (type != json::json_type::string) continue;
    if (key == "text") {
      const std::string_view token = value.raw_json_token();
      message.text =
          source.substr(token.data() - copy + 1, token.rfind('"') - 1);
    } else if (key == "user") {
      message.user = StringOf(value);
    } else if (key == "username" || key == "user_name") {
      message.name = StringOf(value);
    } else if (key == "subtype") {
      const std::string subtype = StringOf(value);
      message.is_event = subtype.starts_with("channel_") ||
                         subtype.starts_with("group_") ||
                         subtype == "tombstone" || subtype == "pinned_item";
    }
  }
  return message;
}

// Throws simdjson_error.
std::vector<Message> MessagesOf(std::string_view source) {
  const simdjson::padded_string copy(source);
  json::parser parser;
  json::document document = parser.iterate(copy);
  json::array array = Trim(source).starts_with('[')
                          ? document.get_array()
                          : document["messages"].get_array();
  std::vector<Message> messages;
  for (json::object object : array) {
    Message message = MessageOf(object, source, copy.data());
    if (!message.text.empty()) messages.push_back(std::move(message));
  }
  return messages;
}

}  // namespace

bool IsSlackJson(std::string_view text) {
  text = text.substr(MarkSize(text), 64 << 10);
  const size_t first = SkipWhile(text, 0, IsSpace);
  const auto has = [&](std::string_view key) { return text.contains(key); };
  return IsAnyOf(CharacterAt(text, first).code, U"[{") && has("\"ts\"") &&
         has("\"text\"") && (has("\"message\"") || has("\"user\""));
}

std::optional<Prose> ReadSlack(std::string_view text) {
  std::vector<Message> messages;
  try {
    messages = MessagesOf(text.substr(MarkSize(text)));
  } catch (const simdjson::simdjson_error&) {
    return std::nullopt;
  }
  SlackNames names;
  for (const Message& message : messages) {
    if (!message.user.empty() && !message.name.empty()) {
      names.emplace(message.user, message.name);
    }
  }
  TurnWriter writer(text);
  for (const Message& message : messages) {
    if (message.is_event) continue;
    std::string_view speaker = message.name;
    if (speaker.empty()) {
      const auto known = names.find(message.user);
      speaker = known == names.end() ? message.user : known->second;
    }
    writer.Start(speaker, std::nullopt);
    WriteSlackMessage(message.text, names, writer);
  }
  return std::move(writer).Finish();
}

}  // namespace pith
