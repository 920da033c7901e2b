// Subtitles, meetings' transcripts and chats.
#pragma once

#include <optional>
#include <span>
#include <string_view>

#include <absl/status/statusor.h>

#include "engine/text/formats/lines.h"
#include "engine/text/formats/prose.h"
#include "engine/text/formats/transcript/speakers.h"

namespace pith {

// Gives none if the text is in no layout that has times. "Name: speech" is
// plain text, whose speakers FindSpeakers finds. Fails only past a limit.
absl::StatusOr<std::optional<Prose>> ReadTranscript(std::string_view text,
                                                    Signs signs,
                                                    const TextLimits& limits);

// Whether it starts as the JSON of Slack's export or API does.
bool IsSlackJson(std::string_view text);

// The layouts. Each gives none for a text in another.
std::optional<Prose> ReadSlack(std::string_view text);
std::optional<Prose> ReadCues(std::string_view text,
                              std::span<const Line> lines, Signs signs);
std::optional<Prose> ReadLog(std::string_view text, std::span<const Line> lines,
                             Signs signs);

// Whether a line may start a turn in a layout that ReadLog reads.
bool MayOpenTurn(std::string_view line);

}  // namespace pith
