#include "engine/text/formats/mail/mail.h"

#include <algorithm>
#include <string>
#include <utility>
#include <vector>

#include <absl/container/flat_hash_set.h>
#include <absl/hash/hash.h>

#include "engine/status.h"
#include "engine/text/characters.h"
#include "engine/text/formats/headings.h"
#include "engine/text/formats/mail/attribution.h"
#include "engine/text/formats/mail/body_lines.h"
#include "engine/text/formats/mail/charset.h"
#include "engine/text/formats/mail/fields.h"
#include "engine/text/formats/mail/mailbox.h"
#include "engine/text/formats/mail/mime.h"
#include "engine/text/formats/mail/reply.h"
#include "engine/text/formats/mail/trimmings.h"
#include "engine/text/words/words.h"

namespace pith {
namespace {

constexpr size_t kNone = std::string_view::npos;

// Adds a line without the "<https://...>" that Outlook writes after a link's
// words.
void AppendLine(std::string_view line, const Prose& body, Prose& out) {
  for (size_t open = 0; (open = line.find('<', open + 1)) != kNone;) {
    const std::string_view link = line.substr(open + 1);
    if (line[open - 1] == ' ' ||
        !(link.starts_with("http") || link.starts_with("mailto:")))
      continue;
    const size_t close = line.find_first_of("<> ", open + 1);
    if (close == kNone || line[close] != '>') continue;
    out.AppendPart(body, line.substr(0, open));
    line.remove_prefix(close + 1);
    open = 0;
  }
  out.AppendPart(body, line);
}

// Runs of four words, by which a quotation is known however it was wrapped or
// trimmed.
class SeenText {
 public:
  // Returns whether all of the text was seen before.
  bool Add(std::string_view text) {
    constexpr size_t kRun = 4;
    const std::vector<std::string_view> words = WordsOf(text);
    const size_t size = std::min(words.size(), kRun);
    std::vector<size_t> runs;
    for (size_t i = 0; i + size <= words.size(); ++i) {
      runs.push_back(absl::HashOf(absl::MakeConstSpan(words.data() + i, size)));
    }
    const size_t known = runs_.size();
    runs_.insert(runs.begin(), runs.end());
    return runs_.size() == known;
  }

 private:
  absl::flat_hash_set<size_t> runs_;
};

class MailReader {
 public:
  MailReader(std::string_view source, const TextLimits& limits)
      : limits_(limits), prose_(source) {}

  absl::Status AddMessage(const MailMessage& message) {
    const size_t header = message.header.data() - prose_.source().data();
    const std::string_view subject =
        BareSubject(std::string_view(message.subject)
                        .substr(0, ValidPrefix(message.subject)));
    if (IsNewSubject(subject)) {
      // Encoded words have no place of their own, so it stands for the header.
      const size_t written = message.header.find(subject);
      const size_t begin = header + (written == kNone ? 0 : written);
      prose_.Append(
          subject, begin,
          begin + (written == kNone ? message.header.size() : subject.size()));
      prose_.EndBlock(BlockKind::kHeading, 1);
    }
    const std::string sender = SenderName(message.from);
    for (const Body& body : message.bodies) {
      PITH_ASSIGN_OR_RETURN(const Prose decoded,
                            DecodeBody(body, prose_.source()));
      PITH_RETURN_IF_ERROR(AddBody(decoded, body, sender));
    }
    return absl::OkStatus();
  }

  absl::Status AddBody(const Prose& decoded, const Body& body,
                       const std::string& sender) {
    PITH_ASSIGN_OR_RETURN(BodyLines read, LinesOfBody(decoded, body, limits_));
    const Prose& text = read.html ? *read.html : decoded;
    for (const Contribution& one : ContributionsOf(read.lines, sender)) {
      MarkTrimmings(one.lines, one.author);
      if (const std::string_view subject = BareSubject(one.subject);
          prose_.blocks().empty() && IsNewSubject(subject)) {
        prose_.AppendPart(text, subject);
        prose_.EndBlock(BlockKind::kHeading, 1);
      }
      prose_.cues().push_back(
          {static_cast<uint32_t>(prose_.text().size()), one.author});
      const size_t first = prose_.blocks().size();
      PITH_RETURN_IF_ERROR(AddLines(one.lines, text));
      if (one.quoted) quotes_.emplace_back(first, prose_.blocks().size());
      if (prose_.blocks().size() > limits_.max_sentences)
        return TooManySentences(limits_);
    }
    return absl::OkStatus();
  }

  // A thread says each thing once: where its author wrote it, or else where it
  // is first quoted.
  void DropRepeatedQuotes() {
    if (quotes_.empty()) return;
    std::vector<Block>& blocks = prose_.blocks();
    SeenText seen;
    size_t own = 0;
    for (const auto& [first, end] : quotes_) {
      AddAsOne(own, first, seen);
      own = end;
    }
    AddAsOne(own, blocks.size(), seen);
    for (const auto& [first, end] : quotes_) {
      for (size_t i = first; i < end; ++i) {
        if (seen.Add(prose_.TextOf(blocks[i])))
          blocks[i].kind = BlockKind::kOther;
      }
    }
  }

  Prose Finish() && { return std::move(prose_); }

 private:
  bool IsNewSubject(std::string_view subject) {
    if (subject.empty()) return false;
    const std::string folded = FoldSpaces(subject);
    return std::exchange(subject_, folded) != folded;
  }

  // A quotation may join paragraphs, or be one that is too short for a run.
  void AddAsOne(size_t first, size_t end, SeenText& seen) const {
    std::string text;
    for (size_t i = first; i < end; ++i) {
      const std::string_view block = prose_.TextOf(prose_.blocks()[i]);
      if (block.size() < 40) seen.Add(block);
      text.append(block).append(" ");
    }
    seen.Add(text);
  }

  absl::Status AddLines(std::span<const MailLine> lines, const Prose& body) {
    while (!lines.empty()) {
      const BlockKind kind = lines[0].kind;
      size_t count = 1;
      while (count < lines.size() && lines[count].kind == kind &&
             (kind == BlockKind::kParagraph || kind == BlockKind::kCode ||
              !lines[count].after_blank)) {
        ++count;
      }
      if (kind == BlockKind::kParagraph) {
        Prose text(prose_.source());
        Join(lines.first(count), body, text);
        PITH_RETURN_IF_ERROR(AddPlainText(text));
      } else if (kind != BlockKind::kOther) {
        Join(lines.first(count), body, prose_);
        prose_.EndBlock(kind, lines[0].level);
      }
      lines = lines.subspan(count);
    }
    return absl::OkStatus();
  }

  static void Join(std::span<const MailLine> lines, const Prose& body,
                   Prose& out) {
    AppendLine(lines[0].text, body, out);
    for (size_t i = 1; i < lines.size(); ++i) {
      const std::string_view end =
          lines[i].after_blank ? "\n\n" : lines[i - 1].end;
      out.AppendGap(end);
      if (end.ends_with('\n')) out.AppendGap(std::string(lines[i].indent, ' '));
      AppendLine(lines[i].text, body, out);
    }
  }

  absl::Status AddPlainText(const Prose& text) {
    PITH_ASSIGN_OR_RETURN(Prose plain, ReadPlain(text.text(), limits_));
    // People leave out stops in mail, and seldom write headings.
    for (Block& block : plain.blocks()) {
      if (block.kind != BlockKind::kHeading) continue;
      const std::string_view words = plain.TextOf(block);
      const bool capitals = NoneOf(words, IsLower);
      if (block.level == 0 && !capitals && !IsTitleCase(words))
        block.kind = BlockKind::kParagraph;
      block.level = std::min<int>(block.level, 4) + 2;
    }
    prose_.AppendBlocks(plain, text);
    return absl::OkStatus();
  }

  const TextLimits& limits_;
  Prose prose_;
  std::string subject_;
  std::vector<std::pair<size_t, size_t>> quotes_;  // Ranges of blocks.
};

}  // namespace

absl::StatusOr<Prose> ReadMail(std::string_view text,
                               const TextLimits& limits) {
  MailReader reader(text, limits);
  if (!IsRawMail(text)) {
    PITH_RETURN_IF_ERROR(reader.AddBody(Prose(text, {}), {}, ""));
    return std::move(reader).Finish();
  }
  PITH_ASSIGN_OR_RETURN(const std::vector<MailMessage> messages,
                        ParseMail(text));
  const bool has_text = std::ranges::any_of(
      messages, [](const MailMessage& one) { return !one.bodies.empty(); });
  for (const MailMessage& message : messages) {
    if (!has_text && !message.obstacle.empty()) {
      return absl::InvalidArgumentError("the mail " +
                                        std::string(message.obstacle));
    }
    PITH_RETURN_IF_ERROR(reader.AddMessage(message));
  }
  if (messages.size() > 1) reader.DropRepeatedQuotes();
  return std::move(reader).Finish();
}

}  // namespace pith
