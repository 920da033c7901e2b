#include "engine/text/formats/transcript/slack_markup.h"

#include <algorithm>
#include <charconv>
#include <optional>
#include <string>
#include <vector>

#include <unicode/utf16.h>

#include "engine/text/affixes.h"
#include "engine/text/characters.h"
#include "engine/text/formats/transcript/notices.h"

namespace pith {
namespace {

constexpr size_t kNone = std::string_view::npos;

// The code unit of "\uXXXX" at the start.
std::optional<char32_t> UnitAt(std::string_view text) {
  uint32_t unit = 0;
  const bool whole = text.size() >= 6 && text.starts_with("\\u") &&
                     std::from_chars(&text[2], text.data() + 6, unit, 16).ptr ==
                         text.data() + 6;
  if (!whole) return std::nullopt;
  return unit;
}

class MessageWriter {
 public:
  MessageWriter(const SlackNames& names, TurnWriter& writer)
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
    const std::optional<char32_t> unit = UnitAt(rest);
    if (!unit) return 1;
    const char32_t next = UnitAt(rest.substr(6)).value_or(0);
    const bool paired = U16_IS_LEAD(*unit) && U16_IS_TRAIL(next);
    const size_t size = paired ? 12 : 6;
    writer_.AddFor(Utf8Of(paired ? U16_GET_SUPPLEMENTARY(*unit, next) : *unit),
                   rest.substr(0, size));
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
    if (!IsAnyOf(inside[0], U"@#!") && !inside.contains(":")) return 0;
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

  const SlackNames& names_;
  TurnWriter& writer_;
  std::vector<const char*> closers_;
  bool in_code_ = false;
};

}  // namespace

void WriteSlackMessage(std::string_view text, const SlackNames& names,
                       TurnWriter& writer) {
  MessageWriter(names, writer).Write(text);
}

}  // namespace pith
