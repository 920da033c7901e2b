// Reads the messages of Slack's export and of its API. simdjson's on-demand
// parser shows each string as it is written, which gives true offsets.

#include <simdjson.h>

#include <algorithm>
#include <charconv>
#include <string>
#include <utility>
#include <vector>

#include <absl/container/flat_hash_map.h>
#include <unicode/utf16.h>
#include <unicode/utf8.h>

#include "engine/text/affixes.h"
#include "engine/text/characters.h"
#include "engine/text/formats/transcript/notices.h"
#include "engine/text/formats/transcript/speakers.h"
#include "engine/text/formats/transcript/transcript.h"
#include "engine/text/formats/transcript/turns.h"

namespace pith {
namespace {

namespace json = simdjson::ondemand;

constexpr size_t kNone = std::string_view::npos;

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

// The code unit of "\uXXXX" at the start, or U+FFFD.
char32_t UnitAt(std::string_view text) {
  uint32_t unit = 0;
  const bool whole = text.size() >= 6 && text.starts_with("\\u") &&
                     std::from_chars(&text[2], text.data() + 6, unit, 16).ptr ==
                         text.data() + 6;
  return whole ? unit : 0xFFFD;
}

// Writes one message, without JSON's escapes and Slack's markup.
class MessageWriter {
 public:
  using Names = absl::flat_hash_map<std::string_view, std::string_view>;

  MessageWriter(const Names& names, TurnWriter& writer)
      : names_(names), writer_(writer) {}

  void Write(std::string_view text) {
    for (size_t at = 0; at < text.size();) {
      const size_t mark =
          std::min(text.find_first_of("\\&<`*_~:", at), text.size());
      writer_.Add(text.substr(at, mark - at));
      at = mark + (mark < text.size() ? TakeMark(text, mark) : 0);
    }
  }

 private:
  static constexpr size_t kLongestSpan = 2000;

  static bool StartsLine(std::string_view text, size_t at) {
    return at == 0 || text.substr(0, at).ends_with("\\n");
  }

  static bool StartsWord(std::string_view text, size_t at) {
    return StartsLine(text, at) || IsAnyOf(text[at - 1], U" (*_~:");
  }

  // Returns the bytes taken.
  size_t TakeMark(std::string_view text, size_t at) {
    const std::string_view rest = text.substr(at);
    if (rest[0] == '\\') return TakeEscape(rest);
    if (rest.starts_with("&gt;") && StartsLine(text, at)) return 4;
    if (rest[0] == '&') return writer_.AddEntity(rest);
    size_t size = 0;
    if (rest.starts_with("```")) {
      size = TakeCode(rest);
    } else if (rest[0] == '<') {
      size = TakeLink(rest);
    } else if (rest[0] == ':') {
      size = StartsWord(text, at) && !in_code_ ? EmojiCodeSize(rest) : 0;
    } else {
      size = IsStyleMark(text, at) ? 1 : 0;
    }
    if (size == 0) writer_.Add(rest.substr(0, 1));
    return std::max<size_t>(size, 1);
  }

  size_t TakeEscape(std::string_view rest) {
    const char32_t kind = CharacterAt(rest, 1).code;
    if (kind == 'n' && !in_code_) {
      writer_.StartParagraph();
      for (const std::string_view bullet : {"\\n\\u2022 ", "\\n• ", "\\n- "}) {
        if (rest.starts_with(bullet)) return bullet.size();
      }
      return 2;
    }
    if (IsAnyOf(kind, U"\"\\/")) {
      writer_.AddFor(rest.substr(1, 1), rest.substr(0, 2));
      return 2;
    }
    if (IsAnyOf(kind, U"bfnrt")) {
      writer_.AddFor(kind == 'n' ? "\n" : " ", rest.substr(0, 2));
      return 2;
    }
    char32_t code = UnitAt(rest);
    if (code == 0xFFFD) return rest.substr(0, 6) == "\\ufffd" ? 6 : 1;
    size_t size = 6;
    if (U16_IS_LEAD(code) && U16_IS_TRAIL(UnitAt(rest.substr(6)))) {
      code = U16_GET_SUPPLEMENTARY(code, UnitAt(rest.substr(6)));
      size = 12;
    }
    if (U16_IS_SURROGATE(code)) code = 0xFFFD;
    char bytes[U8_MAX_LENGTH];
    size_t count = 0;
    U8_APPEND_UNSAFE(bytes, count, code);
    writer_.AddFor({bytes, count}, rest.substr(0, size));
    return size;
  }

  size_t TakeCode(std::string_view rest) {
    const size_t close = rest.find("```", 3);
    if (close == kNone) return 3;
    writer_.StartParagraph();
    in_code_ = true;
    Write(rest.substr(3, close - 3));
    in_code_ = false;
    writer_.EndCode();
    return close + 3;
  }

  // "<@U123>", "<#C123|general>", "<!here>", "<https://a.example|label>"
  size_t TakeLink(std::string_view rest) {
    const size_t close = rest.substr(0, kLongestSpan).find_first_of("<>", 1);
    if (close == kNone || rest[close] != '>' || close == 1) return 0;
    std::string_view inside = rest.substr(1, close - 1);
    if (!IsAnyOf(inside[0], U"@#!") && !Contains(inside, ":")) return 0;
    if (const auto user = names_.find(inside.substr(1));
        inside[0] == '@' && user != names_.end()) {
      writer_.AddFor("@" + std::string(user->second),
                     rest.substr(0, close + 1));
      return close + 1;
    }
    if (const size_t bar = inside.find('|'); bar != kNone) {
      if (inside[0] == '#') writer_.Add(inside.substr(0, 1));
      inside.remove_prefix(bar + 1);
    } else if (ConsumePrefix(inside, "!")) {
      writer_.AddFor("@", rest.substr(0, 2));
    }
    Write(inside);
    return close + 1;
  }

  // The marks around *bold*, _italic_, ~struck~ and `code`, but not that of
  // "2*3" or "~5 days".
  bool IsStyleMark(std::string_view text, size_t at) {
    if (in_code_) return false;
    const char* here = &text[at];
    if (std::erase(closers_, here) > 0) return true;
    const std::string_view span = text.substr(at + 1, kLongestSpan);
    const size_t close = span.find(*here);
    if (!StartsWord(text, at) || close == kNone || close == 0 ||
        span[0] == ' ' || span[close - 1] == ' ' || closers_.size() >= 4 ||
        IsWordCharacter(CharacterAt(text, at + close + 2).code)) {
      return false;
    }
    closers_.push_back(&span[close]);
    return true;
  }

  const Names& names_;
  TurnWriter& writer_;
  std::vector<const char*> closers_;
  bool in_code_ = false;
};

}  // namespace

bool IsSlackJson(std::string_view text) {
  text = text.substr(MarkSize(text), 64 << 10);
  const size_t first = SkipWhile(text, 0, IsSpace);
  const auto has = [&](std::string_view key) {
    return text.find(key) != kNone;
  };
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
  MessageWriter::Names names;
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
    MessageWriter(names, writer).Write(message.text);
  }
  return std::move(writer).Finish();
}

}  // namespace pith
