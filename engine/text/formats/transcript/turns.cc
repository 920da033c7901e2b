#include "engine/text/formats/transcript/turns.h"

#include <algorithm>
#include <utility>

#include "engine/text/characters.h"
#include "engine/text/formats/transcript/notices.h"
#include "engine/text/formats/transcript/speakers.h"
#include "engine/text/sentences/marks.h"

namespace pith {
namespace {

// A start of the text, of at most `size` bytes.
std::string_view StartOf(std::string_view text, size_t size) {
  while (size < text.size() && IsContinuation(text[size])) --size;
  return text.substr(0, size);
}

}  // namespace

void TurnWriter::AddPreamble(std::span<const Line> lines) {
  constexpr size_t kLongestLabel = 100;
  for (size_t i = 0; i < lines.size(); ++i) {
    if (!HasWord(lines[i].text) || IsChatNotice(lines[i].text)) continue;
    Add(lines[i].text);
    if (i + 1 < lines.size() && !lines[i + 1].after_blank &&
        IsLower(FirstLetter(lines[i + 1].text))) {
      GoOn();
    } else if (!in_sentence() || prose_.pending().size() > kLongestLabel) {
      StartParagraph();
    } else if (prose_.blocks().empty()) {
      prose_.EndBlock(BlockKind::kHeading, 1);
    } else {
      prose_.EndBlock(BlockKind::kOther);
    }
  }
}

void TurnWriter::Start(std::string_view speaker, std::optional<double> time) {
  StartParagraph();
  Cue cue{static_cast<uint32_t>(prose_.text().size()),
          FoldSpaces(StartOf(speaker, kLongestName)), time};
  std::vector<Cue>& cues = prose_.cues();
  if (!cues.empty() && cues.back().begin == cue.begin) cues.pop_back();
  cues.push_back(std::move(cue));
}

void TurnWriter::GoOn(std::optional<double> time) {
  prose_.AppendSpace();
  if (!time) return;
  Cue cue{static_cast<uint32_t>(prose_.text().size()), std::string(speaker()),
          time};
  prose_.cues().push_back(std::move(cue));
}

void TurnWriter::AddFor(std::string_view text, std::string_view part) {
  const size_t begin = part.data() - prose_.source().data();
  prose_.Append(text, begin, begin + part.size());
}

size_t TurnWriter::AddEntity(std::string_view rest) {
  // All that WebVTT and Slack write.
  constexpr std::pair<std::string_view, std::string_view> kEntities[] = {
      {"&amp;", "&"},  {"&lt;", "<"},  {"&gt;", ">"},   {"&quot;", "\""},
      {"&apos;", "'"}, {"&#39;", "'"}, {"&#x27;", "'"}, {"&nbsp;", " "},
      {"&lrm;", ""},   {"&rlm;", ""}};
  for (const auto& [entity, text] : kEntities) {
    if (!rest.starts_with(entity)) continue;
    AddFor(text, rest.substr(0, entity.size()));
    return entity.size();
  }
  Add(rest.substr(0, 1));
  return 1;
}

std::string_view TurnWriter::speaker() const {
  if (prose_.cues().empty()) return "";
  return prose_.cues().back().speaker;
}

bool TurnWriter::in_sentence() const {
  // Enough for a stop and the marks after it.
  constexpr size_t kTail = 32;
  std::string_view text = prose_.pending();
  size_t begin = text.size() - std::min(text.size(), kTail);
  while (begin > 0 && IsContinuation(text[begin])) --begin;
  text = Trim(text.substr(begin));
  return !text.empty() && !HasFinalStop(text);
}

Prose TurnWriter::Finish() && {
  StartParagraph();
  return std::move(prose_);
}

}  // namespace pith
