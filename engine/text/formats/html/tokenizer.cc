#include "engine/text/formats/html/tokenizer.h"

#include <algorithm>

#include "engine/text/lanes.h"

namespace pith {
namespace {

constexpr size_t kNone = std::string_view::npos;

bool IsHtmlSpace(char byte) {
  return byte == ' ' || byte == '\n' || byte == '\t' || byte == '\r' ||
         byte == '\f';
}

bool IsAsciiLetter(char byte) {
  return static_cast<uint8_t>((byte | 0x20) - 'a') < 26;
}

LaneTests EndsValue(Lanes lanes) {
  return (lanes == ' ') | (lanes == '>') |
         (Within(lanes, '\t', '\r') & (lanes != '\v'));
}

LaneTests EndsName(Lanes lanes) { return EndsValue(lanes) | (lanes == '/'); }

size_t Find(std::string_view text, size_t at, uint8_t byte) {
  return FindByte(text, at, [byte](Lanes lanes) { return lanes == byte; });
}

}  // namespace

std::string_view HtmlToken::ValueOf(std::string_view name) const {
  for (const Attribute& attribute : attributes) {
    if (IsNamed(attribute.name, name)) return attribute.value;
  }
  return {};
}

HtmlToken HtmlTokenizer::Next(bool foreign) {
  while (at_ < source_.size()) {
    const size_t begin = at_;
    const char next = source_[begin] == '<' ? At(begin + 1) : '\0';
    if (IsAsciiLetter(next)) return ReadTag(HtmlToken::kStartTag, begin + 1);
    if (next == '/' && IsAsciiLetter(At(begin + 2))) {
      return ReadTag(HtmlToken::kEndTag, begin + 2);
    }
    const std::string_view rest = source_.substr(begin);
    if (next != '!' && next != '?' && (next != '/' || rest.size() == 2)) {
      at_ = Find(source_, begin + 1, '<');
      return {HtmlToken::kText, rest.substr(0, at_ - begin)};
    }
    constexpr std::string_view kData = "<![CDATA[";
    if (foreign && rest.starts_with(kData)) {
      const std::string_view data = rest.substr(kData.size());
      at_ = After("]]>", begin);
      return {HtmlToken::kText, data.substr(0, data.find("]]>"))};
    }
    at_ =
        rest.starts_with("<!--") ? EndOfComment(begin + 4) : After(">", begin);
  }
  return {HtmlToken::kEnd};
}

// A tag that the text's end cuts short is dropped.
HtmlToken HtmlTokenizer::ReadTag(HtmlToken::Type type, size_t name) {
  size_t at = FindByte(source_, name, EndsName);
  HtmlToken token = {type, source_.substr(name, at - name)};
  size_t count = 0;
  while (at < source_.size()) {
    if (source_[at] == '>') {
      at_ = at + 1;
      token.attributes = {attributes_.data(), count};
      return token;
    }
    token.self_closing = source_[at] == '/';
    if (token.self_closing || IsHtmlSpace(source_[at])) {
      ++at;
    } else if (count < attributes_.size()) {
      at = ReadAttribute(at, attributes_[count++]);
    } else {
      Attribute further;
      at = ReadAttribute(at, further);
    }
  }
  at_ = source_.size();
  return {HtmlToken::kEnd};
}

// Returns where it ends, which may be past the end of the text.
inline size_t HtmlTokenizer::ReadAttribute(size_t at,
                                           Attribute& attribute) const {
  const char* const bytes = source_.data();
  const size_t name_end = FindByte(source_, at + 1, [](Lanes lanes) {
    return EndsName(lanes) | (lanes == '=');
  });
  attribute = {{bytes + at, name_end - at}, source_.substr(name_end, 0)};
  at = SkipSpaces(name_end);
  if (At(at) != '=') return at;
  at = SkipSpaces(at + 1);
  const char quote = At(at);
  const bool quoted = quote == '"' || quote == '\'';
  at += quoted;
  const size_t end =
      quoted ? Find(source_, at, quote) : FindByte(source_, at, EndsValue);
  attribute.value = {bytes + at, end - at};
  return end + quoted;
}

inline size_t HtmlTokenizer::SkipSpaces(size_t at) const {
  while (IsHtmlSpace(At(at))) ++at;
  return at;
}

size_t HtmlTokenizer::After(std::string_view mark, size_t at) const {
  const size_t found = source_.find(mark, at);
  return found == kNone ? source_.size() : found + mark.size();
}

// "<!-->" and "<!--->" are whole comments, and "--!>" ends one too.
size_t HtmlTokenizer::EndOfComment(size_t at) const {
  for (size_t end = at; (end = source_.find('>', end)) != kNone; ++end) {
    if (source_.substr(0, end).ends_with("--") ||
        source_.substr(at, end - at).ends_with("--!")) {
      return end + 1;
    }
  }
  return source_.size();
}

bool HtmlTokenizer::NameIsAt(std::string_view name, size_t at) const {
  const char after = At(at + name.size());
  return (after == '>' || after == '/' || IsHtmlSpace(after)) &&
         IsNamed(source_.substr(at, name.size()), name);
}

// Between "<!--" and "-->", a script may write another one, end tag and all.
size_t HtmlTokenizer::EndOfScript() const {
  enum { kPlain, kInComment, kInInnerScript } state = kPlain;
  for (size_t at = at_; (at = source_.find('<', at)) != kNone; ++at) {
    const char next = At(at + 1);
    if (next == '/' && NameIsAt("script", at + 2)) {
      if (state != kInInnerScript) return at;
      state = kInComment;
    } else if (state == kPlain) {
      if (next != '!' || !source_.substr(at).starts_with("<!--")) continue;
      state = kInComment;
    } else if (NameIsAt("script", at + 1)) {
      state = kInInnerScript;
    }
    const size_t size = Find(source_, at + 1, '<') - at;
    if (source_.substr(at, size).contains("-->")) state = kPlain;
  }
  return source_.size();
}

std::string_view HtmlTokenizer::RawText(std::string_view name) {
  const size_t begin = at_;
  if (IsNamed(name, "script")) {
    at_ = EndOfScript();
  } else if (IsNamed(name, "plaintext")) {
    at_ = source_.size();
  } else {
    while ((at_ = source_.find("</", at_)) != kNone &&
           !NameIsAt(name, at_ + 2)) {
      ++at_;
    }
    at_ = std::min(at_, source_.size());
  }
  return source_.substr(begin, at_ - begin);
}

}  // namespace pith
