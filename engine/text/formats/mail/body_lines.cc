#include "engine/text/formats/mail/body_lines.h"

#include <algorithm>
#include <optional>

#include "engine/status.h"
#include "engine/text/characters.h"
#include "engine/text/formats/html/html.h"
#include "engine/text/formats/lines.h"

namespace pith {
namespace {

constexpr size_t kDeepest = 255;

// The bytes of the "AL" of " AL> It leaks", as Gnus marks whom it quotes, or 0.
size_t InitialsSize(const Line& line) {
  const size_t size = SkipWhile(line.text.substr(0, 12), 0, IsLetter);
  const std::string_view rest = line.text.substr(size);
  return line.indent > 0 && IsUpper(CharacterAt(line.text, 0).code) &&
                 (rest == ">" || rest.starts_with("> ") ||
                  rest.starts_with(">>"))
             ? size
             : 0;
}

// Takes the quoting marks off a line, which may leave it empty.
MailLine Unquoted(const Line& line) {
  std::string_view text = line.text.substr(InitialsSize(line));
  size_t depth = 0;
  size_t indent = line.indent;
  // Alone, ">From " is how mbox writes "From ", and ">5" is a number.
  const bool literal = IsAnyOf(CharacterAt(text, 1).code, U"0123456789=");
  if (text.starts_with(">From ")) text.remove_prefix(1);
  while (text.starts_with('>') && !literal) {
    const size_t next = SkipWhile(text, 1, IsSpace);
    indent = std::max<size_t>(next, 2) - 2;
    text.remove_prefix(next);
    ++depth;
  }
  return {.text = text,
          .depth = static_cast<uint8_t>(std::min(depth, kDeepest)),
          .indent = static_cast<uint8_t>(std::min<size_t>(indent, 16)),
          .after_blank = line.after_blank};
}

// Inside a quotation, ">From " and ">5" are quoted lines after all.
bool GoesOnQuoting(const Line& line, const std::vector<MailLine>& lines) {
  return line.text.starts_with('>') && !line.after_blank && !lines.empty() &&
         lines.back().depth > 0;
}

absl::Status AddLines(std::string_view text, const Body& body,
                      const MailLine& like, const TextLimits& limits,
                      std::vector<MailLine>& lines) {
  bool after_blank = true;
  for (LineReader reader(text);
       const std::optional<Line> line = reader.Next();) {
    MailLine next = Unquoted(*line);
    if (next.depth == 0 && GoesOnQuoting(*line, lines)) {
      next = {.text = Trim(line->text.substr(1)), .depth = 1};
    }
    after_blank |= next.after_blank;
    if (next.text.empty()) {
      after_blank = true;
      continue;
    }
    next.after_blank = std::exchange(after_blank, false);
    next.depth = std::min<size_t>(next.depth + like.depth, kDeepest);
    next.kind = like.kind;
    next.level = like.level;
    const size_t end = next.text.data() + next.text.size() - text.data();
    if (body.flowed && text.substr(end).starts_with(' ')) {
      const bool last_space = !text.substr(end).starts_with("  ");
      next.end = body.deletes_space && last_space ? "" : " ";
    }
    if (lines.size() == limits.max_sentences) return TooManyLines(limits);
    lines.push_back(next);
  }
  return absl::OkStatus();
}

}  // namespace

absl::StatusOr<BodyLines> LinesOfBody(const Prose& decoded, const Body& body,
                                      const TextLimits& limits) {
  BodyLines read;
  const std::string_view text = decoded.text().substr(MarkSize(decoded.text()));
  if (!body.html) {
    PITH_RETURN_IF_ERROR(AddLines(text, body, {}, limits, read.lines));
    return read;
  }
  std::vector<uint8_t> depths;
  PITH_ASSIGN_OR_RETURN(const Prose page, ReadWholeHtml(text, limits, &depths));
  read.html = std::make_unique<Prose>(decoded.source());
  read.html->AppendBlocks(page, decoded);
  for (size_t i = 0; i < read.html->blocks().size(); ++i) {
    const Block& block = read.html->blocks()[i];
    const MailLine like{.depth = depths[i],
                        .kind = block.kind,
                        .level = static_cast<uint8_t>(block.level + 1)};
    PITH_RETURN_IF_ERROR(
        AddLines(read.html->TextOf(block), {}, like, limits, read.lines));
  }
  return read;
}

}  // namespace pith
