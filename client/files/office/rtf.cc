#include <algorithm>
#include <charconv>
#include <map>
#include <utility>
#include <vector>

#include <absl/strings/ascii.h>
#include <absl/strings/str_replace.h>
#include <fmt/format.h>
#include <unicode/unistr.h>

#include "client/failure.h"
#include "client/files/office/office.h"

namespace pith::client {
namespace {

constexpr size_t kDeepest = 1000;  // Groups.

// The code page of a font's \fcharset, or 0 for the document's own.
int CodePageOf(int charset) {
  constexpr std::pair<int, int> kPages[] = {
      {128, 932},  {129, 949},  {134, 936},  {136, 950},  {161, 1253},
      {162, 1254}, {163, 1258}, {177, 1255}, {178, 1256}, {186, 1257},
      {204, 1251}, {222, 874},  {238, 1250}};
  const auto* found =
      std::ranges::find(kPages, charset, &std::pair<int, int>::first);
  return found == std::end(kPages) ? 0 : found->second;
}

class Rewriter {
 public:
  explicit Rewriter(std::string_view rtf) : rest_(rtf) {}

  std::string Rewrite() && {
    while (!rest_.empty()) {
      const char next = rest_[0];
      if (next == '\\') {
        TakeControl();
        continue;
      }
      rest_.remove_prefix(1);
      if (next == '{' || next == '}') {
        Write({&next, 1});
        to_skip_ = 0;
        if (next == '{') groups_.push_back(groups_.back());
        if (next == '}' && groups_.size() > 1) groups_.pop_back();
        if (groups_.size() > kDeepest)
          throw Failure("the RTF has groups nested deeper than the limit of {}",
                        kDeepest);
      } else if (next != '\r' && next != '\n') {
        AddByte(next);
      }
    }
    Write("");
    return std::move(out_);
  }

 private:
  struct Group {
    int font = 0;
    int fallback = 1;  // Characters after each \u, for readers without Unicode.
  };

  void AddByte(char byte) {
    if (to_skip_ > 0) {
      --to_skip_;
    } else {
      bytes_ += byte;
    }
  }

  void TakeControl() {
    if (unsigned byte = 0; rest_.starts_with("\\'") && rest_.size() >= 4) {
      std::from_chars(&rest_[2], rest_.data() + 4, byte, 16);
      rest_.remove_prefix(4);
      return AddByte(static_cast<char>(byte));
    }
    size_t size = 1;
    while (size < rest_.size() && absl::ascii_isalpha(rest_[size])) ++size;
    const std::string_view word = rest_.substr(1, size - 1);
    if (word.empty()) {
      const std::string_view symbol = rest_.substr(0, 2);
      rest_.remove_prefix(symbol.size());
      if (symbol.find_last_of("\\{}") == 1) return AddByte(symbol[1]);
      if (to_skip_ > 0) return AddByte(' ');
      return Write(absl::ascii_isascii(symbol.back()) ? symbol : "");
    }
    int number = 0;
    size = std::from_chars(rest_.data() + size, rest_.data() + rest_.size(),
                           number)
               .ptr -
           rest_.data();
    const std::string control = fmt::format("{} ", rest_.substr(0, size));
    rest_.remove_prefix(size + (rest_.substr(size).starts_with(' ') ? 1 : 0));
    if (word == "u") {
      Decode();
      text_.append(static_cast<char16_t>(number));
      to_skip_ = groups_.back().fallback;
    } else if (word == "bin") {
      rest_.remove_prefix(std::min<size_t>(std::max(number, 0), rest_.size()));
    } else {
      Write(control);
      Obey(word, number);
    }
  }

  void Obey(std::string_view word, int number) {
    to_skip_ = 0;
    if (word == "ansicpg" && number > 0) code_page_ = number;
    if (word == "uc") groups_.back().fallback = number;
    if (word == "f") groups_.back().font = number;
    if (word == "fcharset")
      font_pages_[groups_.back().font] = CodePageOf(number);
  }

  void Decode() {
    if (bytes_.empty()) return;
    const auto font = font_pages_.find(groups_.back().font);
    const int page = font != font_pages_.end() && font->second != 0
                         ? font->second
                         : code_page_;
    const std::string name =
        std::ranges::all_of(bytes_, absl::ascii_isascii) || page == 65001
            ? "UTF-8"
            : fmt::format("windows-{}", page);
    const icu::UnicodeString decoded(
        bytes_.data(), static_cast<int32_t>(bytes_.size()), name.c_str());
    if (decoded.isBogus() || decoded.isEmpty()) {
      throw Failure("the RTF is in the unknown code page {}; save it as .docx",
                    page);
    }
    text_ += decoded;
    bytes_.clear();
  }

  // Writes the text so far, and then the markup.
  void Write(std::string_view markup) {
    Decode();
    std::string text;
    text_.toUTF8String(text);
    text_.remove();
    out_ +=
        absl::StrReplaceAll(text, {{"\\", "\\\\"}, {"{", "\\{"}, {"}", "\\}"}});
    out_ += markup;
  }

  std::string_view rest_;
  std::string out_;
  icu::UnicodeString text_;  // Not yet written.
  std::string bytes_;        // After that, and not yet decoded.
  std::vector<Group> groups_ = {{}};
  std::map<int, int> font_pages_;
  int code_page_ = 1252;
  int to_skip_ = 0;
};

}  // namespace

std::string RtfInUtf8(std::string_view rtf) { return Rewriter(rtf).Rewrite(); }

}  // namespace pith::client
