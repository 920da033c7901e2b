#include "engine/text/formats/transcript/transcript.h"

#include <vector>

namespace pith {
namespace {

// Spares most texts a pass over all their lines.
bool StartsLikeTranscript(std::string_view text) {
  constexpr int kLongestPreamble = 30;
  if (text.starts_with("WEBVTT")) return true;
  LineReader lines(text);
  for (int i = 0; i < kLongestPreamble; ++i) {
    const std::optional<Line> line = lines.Next();
    if (!line) break;
    if (MayOpenTurn(line->text)) return true;
  }
  return false;
}

}  // namespace

absl::StatusOr<std::optional<Prose>> ReadTranscript(std::string_view text,
                                                    Signs signs,
                                                    const TextLimits& limits) {
  if (IsSlackJson(text)) return ReadSlack(text);
  const std::string_view unmarked = text.substr(MarkSize(text));
  if (signs == Signs::kClear && !StartsLikeTranscript(unmarked)) {
    return std::nullopt;
  }
  std::vector<Line> lines;
  for (LineReader reader(unmarked); const auto line = reader.Next();) {
    if (lines.size() == limits.max_sentences) return TooManyLines(limits);
    lines.push_back(*line);
  }
  std::optional<Prose> prose = ReadCues(text, lines, signs);
  if (!prose) prose = ReadLog(text, lines, signs);
  return prose;
}

}  // namespace pith
