#include "engine/text/formats/mail/reply.h"

#include <algorithm>
#include <optional>
#include <utility>

#include "engine/text/characters.h"
#include "engine/text/formats/lines.h"
#include "engine/text/formats/mail/attribution.h"
#include "engine/text/formats/prose.h"
#include "engine/text/sentences/marks.h"

namespace pith {
namespace {

constexpr size_t kNone = std::string_view::npos;

// Lines that say who wrote the ones after them.
struct Introduction {
  size_t size = 0;
  std::string author;
  std::string_view subject;
};

// "From: ... Sent: ... Subject: ...", perhaps under "--- Original Message ---".
Introduction PastedHeader(std::span<const MailLine> lines) {
  constexpr size_t kMostLines = 60;
  constexpr int kMostFields = 12;
  const bool introduced = IntroducesMessage(lines[0].text);
  if (!introduced && FieldOf(lines[0].text) == Field::kNone) return {};
  Introduction header{.size = introduced};
  int fields = 0;
  bool has_from = false;
  for (size_t i = header.size; i < std::min(lines.size(), kMostLines); ++i) {
    const MailLine& line = lines[i];
    if (line.depth != lines[introduced].depth || fields == kMostFields) break;
    const Field field = FieldOf(line.text);
    if (field == Field::kNone) {
      // A long list of recipients wraps, if another field follows.
      if (line.after_blank || fields == 0) break;
      if (line.indent > 0 && header.size == i) ++header.size;
      continue;
    }
    if (field == Field::kFrom && std::exchange(has_from, true)) break;
    if (field == Field::kFrom)
      header.author = SenderName(FieldValue(line.text));
    if (field == Field::kSubject) header.subject = FieldValue(line.text);
    ++fields;
    header.size = i + 1;
  }
  // "From: Oslo / To: Bergen / Date: Monday" is a ticket.
  const bool sure =
      has_from && (!header.subject.empty() ||
                   (fields >= 2 && lines[0].text.find('@') != kNone));
  // A report of non-delivery indents the header, and then goes on itself.
  if (!introduced && header.size < lines.size() &&
      lines[0].indent > lines[header.size].indent)
    header.author.clear();
  return introduced || sure ? header : Introduction{};
}

// "On Monday, Ann wrote:", which may wrap.
Introduction Attributing(std::span<const MailLine> lines) {
  constexpr size_t kMostLines = 3;
  constexpr size_t kLongestLine = 300;
  std::string text;
  for (size_t i = 0; i < std::min(lines.size() - 1, kMostLines); ++i) {
    const MailLine& line = lines[i];
    if (line.text.size() > kLongestLine || HasFinalStop(line.text) ||
        line.depth != lines[0].depth || (i > 0 && line.after_blank)) {
      break;
    }
    // It wraps only after its date, and only if the rest is none by itself.
    if (i == 1 && std::ranges::count_if(text, IsAsciiDigit) < 4 &&
        text.find('@') == kNone) {
      break;
    }
    if (const auto alone = i > 0 ? AttributionOf(line.text) : std::nullopt;
        alone && std::ranges::count_if(line.text, IsAsciiDigit) >= 5) {
      break;
    }
    text.append(i > 0 ? " " : "").append(line.text);
    std::optional<Attribution> found = AttributionOf(text);
    if (found && (found->dated || lines[i + 1].depth > line.depth)) {
      return {i + 1, std::move(found->author)};
    }
  }
  return {};
}

}  // namespace

std::vector<Contribution> ContributionsOf(std::span<MailLine> lines,
                                          const std::string& sender) {
  std::vector<Contribution> contributions;
  std::vector<std::string> authors = {sender};  // At each depth.
  std::string_view subject;
  bool forwarded = false;
  bool goes_on = false;
  for (size_t i = 0; i < lines.size();) {
    const std::span<MailLine> rest = lines.subspan(i);
    Introduction found = PastedHeader(rest);
    size_t depth = rest[std::max<size_t>(found.size, 1) - 1].depth;
    if (found.size == 0) found = Attributing(rest);
    if (found.size > 0) {
      i += found.size;
      // Without quoting marks, all that follows is the other's.
      if (i < lines.size() && lines[i].depth > depth) ++depth;
      forwarded |= depth == 0 && (!contributions.empty() || !sender.empty());
      authors.resize(depth + 1);
      authors[depth] = std::move(found.author);
      subject = found.subject;
      goes_on = false;
      continue;
    }
    if (goes_on && depth == lines[i - 1].depth) {
      std::span<MailLine>& so_far = contributions.back().lines;
      so_far = {so_far.data(), so_far.size() + 1};
    } else {
      contributions.push_back(
          {.lines = rest.first(1),
           .author = depth < authors.size() ? authors[depth] : "",
           .subject = std::exchange(subject, ""),
           .quoted = depth > 0 || forwarded});
    }
    goes_on = true;
    ++i;
  }
  return contributions;
}

bool IsReply(std::string_view text) {
  constexpr size_t kStartBytes = 16 << 10;
  LineReader lines(text.substr(MarkSize(text), kStartBytes));
  std::string_view last;
  bool last_is_quoted = false;
  int lines_since_from = -1;
  while (const std::optional<Line> line = lines.Next()) {
    // ">>> " is Python's prompt, and ">5" a number.
    const bool quoted =
        line->indent == 0 && line->text.starts_with('>') &&
        !line->text.starts_with(">>> ") &&
        !IsAnyOf(CharacterAt(line->text, 1).code, U"0123456789=");
    if (quoted &&
        ((last_is_quoted && !line->after_blank) || last.ends_with(':'))) {
      return true;
    }
    if (IntroducesMessage(line->text)) return true;
    if (const auto found = AttributionOf(line->text);
        found && found->dated && !found->author.empty() &&
        line->text.find('@') != kNone) {
      return true;
    }
    const Field field = FieldOf(line->text);
    if (field == Field::kSubject && lines_since_from >= 0 &&
        lines_since_from < 8)
      return true;
    lines_since_from =
        field == Field::kFrom ? 0 : lines_since_from + (lines_since_from >= 0);
    last = line->text;
    last_is_quoted = quoted;
  }
  return false;
}

}  // namespace pith
