#include "engine/text/formats/read.h"

#include <optional>
#include <utility>

#include "engine/status.h"
#include "engine/text/formats/headings.h"
#include "engine/text/formats/html/html.h"
#include "engine/text/formats/mail/mail.h"
#include "engine/text/formats/mail/mailbox.h"
#include "engine/text/formats/mail/reply.h"
#include "engine/text/formats/transcript/find_speakers.h"
#include "engine/text/formats/transcript/transcript.h"
#include "engine/text/formats/typed_items.h"

namespace pith {
namespace {

// Plain text, or whatever it plainly is.
absl::StatusOr<Prose> ReadText(std::string_view text, Signs signs,
                               const TextLimits& limits) {
  const bool may_be_mail = signs == Signs::kClear;
  if (may_be_mail && IsRawMail(text)) return ReadMail(text, limits);
  PITH_ASSIGN_OR_RETURN(std::optional<Prose> transcript,
                        ReadTranscript(text, signs, limits));
  if (transcript) return *std::move(transcript);
  if (may_be_mail && IsReply(text)) return ReadMail(text, limits);
  PITH_ASSIGN_OR_RETURN(Prose prose, ReadPlain(text, limits));
  FindNameLines(prose, signs);
  return prose;
}

// Teams and Word save their transcripts as documents.
absl::StatusOr<Prose> ReadConverted(std::string_view html,
                                    const TextLimits& limits) {
  PITH_ASSIGN_OR_RETURN(Prose prose, ReadWholeHtml(html, limits));
  const auto is_text = [](const Block& block) {
    return block.IsProse() || block.kind == BlockKind::kHeading;
  };
  Prose lines(html);
  for (const Block& block : prose.blocks()) {
    if (!is_text(block)) continue;
    lines.AppendPart(prose, prose.TextOf(block));
    lines.AppendGap("\n\n");
  }
  PITH_ASSIGN_OR_RETURN(const std::optional<Prose> transcript,
                        ReadTranscript(lines.text(), Signs::kClear, limits));
  if (!transcript) {
    // In Word, a heading is often just a bold line, and pandoc knows no
    // title in OpenDocument.
    FindUnmarkedTitle(prose);
    FindUnmarkedHeadings(prose);
    FindTypedItems(prose);
    return prose;
  }
  Prose turns(html);
  turns.AppendBlocks(*transcript, lines);
  return turns;
}

absl::StatusOr<Prose> Paged(absl::StatusOr<Prose> prose) {
  if (prose.ok()) prose->NumberPages();
  return prose;
}

}  // namespace

absl::StatusOr<Prose> Read(const Text& text, const TextLimits& limits) {
  switch (text.format) {
    case Format::kText:
      break;
    case Format::kMarkdown:
      return ReadMarkdown(text.text, limits);
    case Format::kHtml:
      return ReadHtml(text.text, limits);
    case Format::kMail:
      return ReadMail(text.text, limits);
    case Format::kTranscript:
      return ReadText(text.text, Signs::kAny, limits);
    case Format::kWholeHtml:
      return Paged(ReadConverted(text.text, limits));
  }
  return Paged(ReadText(text.text, Signs::kClear, limits));
}

}  // namespace pith
