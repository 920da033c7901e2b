// The tokenizer of the HTML standard (section 13.2.5), over a text in memory.
//
// It is Pith's own since a sentence needs its place in the source. libxml2 is
// no HTML5 parser, Debian 12 has no Lexbor, and Gumbo and MyHTML build a whole
// tree, which takes longer than all the rest of a summary.
#pragma once

#include <array>
#include <cstddef>
#include <span>
#include <string_view>

namespace pith {

// Both as they are written: in any case, and with character references.
struct Attribute {
  std::string_view name;
  std::string_view value;
};

// Views the source, and the tokenizer until its next token.
struct HtmlToken {
  enum Type { kText, kStartTag, kEndTag, kEnd };

  // Of the first attribute with this name, which is given in lower case. Its
  // data() is null if there is none.
  std::string_view ValueOf(std::string_view name) const;

  Type type;
  std::string_view text;  // A tag's name, or text with its references.
  std::span<const Attribute> attributes;
  bool self_closing = false;
};

// Takes any bytes. It passes over comments and doctypes, and over a tag's
// attributes after the first 256.
class HtmlTokenizer {
 public:
  explicit HtmlTokenizer(std::string_view source) : source_(source) {}

  // `foreign` says that SVG or MathML is open, where CDATA is text.
  HtmlToken Next(bool foreign = false);

  // After the start tag of an element that holds no markup, such as a script:
  // all up to its end tag.
  std::string_view RawText(std::string_view name);

 private:
  HtmlToken ReadTag(HtmlToken::Type type, size_t name);
  size_t ReadAttribute(size_t at, Attribute& attribute) const;
  size_t SkipSpaces(size_t at) const;
  size_t After(std::string_view mark, size_t at) const;
  size_t EndOfComment(size_t at) const;
  size_t EndOfScript() const;
  bool NameIsAt(std::string_view name, size_t at) const;
  char At(size_t at) const { return at < source_.size() ? source_[at] : '\0'; }

  std::string_view source_;
  size_t at_ = 0;
  std::array<Attribute, 256> attributes_;
};

// Whether the text is `lower` in any letter case.
inline bool IsNamed(std::string_view text, std::string_view lower) {
  if (text.size() != lower.size()) return false;
  for (size_t i = 0; i < lower.size(); ++i) {
    if ((text[i] | 0x20) != (lower[i] | 0x20)) return false;
  }
  return true;
}

}  // namespace pith
