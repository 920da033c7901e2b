#include "engine/text/formats/mail/reply.h"

#include <algorithm>
#include <optional>
#include <utility>

#include "engine/text/characters.h"
#include "engine/text/formats/lines.h"
#include "engine/text/formats/mail/attribution.h"
#include "engine/text/formats/mail/fields.h"
#include "engine/text/formats/prose.h"
#include "engine/text/formats/transcript/speakers.h"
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

bool HasAddress(std::string_view line) {
  return line.contains("@") && line.find_first_of("<>[") != kNone;
}

// Fields whose labels are in no list: an address, then a date and one more.
bool IsForeignHeader(std::span<const MailLine> lines) {
  const auto is_field = [](const MailLine& line) {
    return FieldOf(line.text) != Field::kNone;
  };
  const auto is_date = [](const MailLine& line) {
    return !line.after_blank && IsDateLine(FieldValue(line.text));
  };
  return lines.size() > 3 && HasAddress(lines[0].text) &&
         FieldOf(lines[0].text) == Field::kUnknown &&
         std::ranges::all_of(lines.subspan(1, 3), is_field) &&
         std::ranges::any_of(lines.subspan(1, 2), is_date);
}

// "From: ... Sent: ... Subject: ..."
Introduction Fields(std::span<const MailLine> lines, bool sure) {
  constexpr size_t kMostLines = 60;
  constexpr int kMostFields = 12;
  const bool foreign = IsForeignHeader(lines);
  Introduction header;
  int fields = 0;
  bool has_from = false;
  for (size_t i = 0; i < std::min(lines.size(), kMostLines); ++i) {
    const MailLine& line = lines[i];
    if (line.depth != lines[0].depth || fields == kMostFields) break;
    const Field field = foreign && i == 0 ? Field::kFrom : FieldOf(line.text);
    if (field <= Field::kUnknown) {
      // It is the header's if another field follows, or if it looks the part.
      if (line.after_blank || fields == 0) break;
      const bool labelled = field == Field::kUnknown;
      if (header.size == i &&
          (line.indent > 0 || HasAddress(line.text) ||
           (labelled && (foreign || !HasFinalStop(line.text))))) {
        ++header.size;
      }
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
  sure |=
      foreign || (has_from && (!header.subject.empty() ||
                               (fields >= 2 && lines[0].text.contains("@"))));
  return sure ? header : Introduction{};
}

// Such fields, perhaps under "--- Original Message ---".
Introduction PastedHeader(std::span<const MailLine> lines) {
  const std::string_view first = lines[0].text;
  const bool introduced = IntroducesMessage(first);
  if (introduced || (first.starts_with("---") && first.ends_with("---"))) {
    // Without dashes or fields, the words may be the author's own.
    const bool sure =
        introduced && (!first.ends_with(':') || first.starts_with("Begin "));
    Introduction header = Fields(lines.subspan(1), sure);
    header.size += sure || header.size > 0;
    return header;
  }
  if (FieldOf(first) == Field::kNone) return {};
  Introduction header = Fields(lines, /*sure=*/false);
  // A report of non-delivery indents the header, and then goes on itself.
  if (header.size < lines.size() && lines[0].indent > lines[header.size].indent)
    header.author.clear();
  return header;
}

// A sender and a date without labels, and then the recipients, as Gmail shows
// them and Notes quotes them.
Introduction BareHeader(std::span<const MailLine> lines) {
  if (lines.size() < 4 || lines[1].after_blank || !IsDateLine(lines[1].text))
    return {};
  const std::string_view sender = lines[0].text;
  const std::string_view to = lines[2].text;
  if (to.starts_with("to ") && HasAddress(sender) && sender.ends_with('>'))
    return {3, SenderName(sender)};
  if (!to.starts_with("To:")) return {};
  Introduction header = Fields(lines.subspan(2), /*sure=*/true);
  const std::string name = SenderName(sender.substr(0, sender.find('/')));
  if (header.subject.empty() || !LooksLikeName(name)) return {};
  return {header.size + 2, name, header.subject};
}

// "On Monday, Ann wrote:", which may wrap.
Introduction Attributing(std::span<const MailLine> lines) {
  constexpr size_t kMostLines = 4;
  constexpr size_t kLongestLine = 300;
  std::string text;
  for (size_t i = 0; i < std::min(lines.size() - 1, kMostLines); ++i) {
    const MailLine& line = lines[i];
    // The ">" that closes an address may wrap, and look like a quoting mark.
    const bool closes =
        std::ranges::count(text, '<') > std::ranges::count(text, '>') &&
        line.depth == lines[0].depth + 1;
    if (line.text.size() > kLongestLine || HasFinalStop(line.text) ||
        (line.depth != lines[0].depth && !closes) ||
        (i > 0 && line.after_blank)) {
      break;
    }
    // It wraps only after its date, and only if the rest is none by itself.
    if (i == 1 && std::ranges::count_if(text, IsAsciiDigit) < 4 &&
        !text.contains('@')) {
      break;
    }
    if (const auto alone = i > 0 ? AttributionOf(line.text) : std::nullopt;
        alone && std::ranges::count_if(line.text, IsAsciiDigit) >= 5) {
      break;
    }
    text.append(closes ? "> " : i > 0 ? " " : "").append(line.text);
    std::optional<Attribution> found = AttributionOf(text);
    if (found && (found->dated || lines[i + 1].depth > lines[0].depth)) {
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
    if (found.size == 0) found = BareHeader(rest);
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
  bool after_sender = false;  // And a date.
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
    if (!line->text.ends_with(':') && IntroducesMessage(line->text))
      return true;
    if (const auto found = AttributionOf(line->text);
        found && found->dated && !found->author.empty() &&
        line->text.contains('@')) {
      return true;
    }
    if (after_sender &&
        (line->text.starts_with("to ") || line->text.starts_with("To:")))
      return true;
    after_sender = last.contains("@") && IsDateLine(line->text);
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
