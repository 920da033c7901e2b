// Timed cues, as WebVTT, SubRip, SubViewer, Teams and Whisper write them.
#pragma once

#include <cstdint>
#include <span>
#include <string_view>
#include <vector>

#include <absl/functional/function_ref.h>

#include "engine/text/formats/lines.h"

namespace pith {

struct Timing {
  double begin;
  double end;
  std::string_view text;  // On the same line.
};

// One line of a cue, or the part of one that one voice says.
struct Utterance {
  std::string_view text;
  std::string_view voice;  // The speaker, where markup names one.
  uint32_t cue;
  bool starts_cue;
  bool dashed;  // "- " or ">> " says that the speaker changes.
};

struct Track {
  std::vector<Timing> cues;
  std::vector<Utterance> utterances;
  size_t preamble = 0;  // Lines.
  bool numbered = false;
};

Track TrackOf(std::span<const Line> lines, bool web_vtt);

// Drops the lines that nobody says: names, which become voices, and sounds,
// translations and the repeats of captions that scroll.
void KeepSpeech(Track& track);

// Calls `visit` with each run of text between tags, and with "" for a <br>.
void ForEachRun(std::string_view text,
                absl::FunctionRef<void(std::string_view)> visit);

}  // namespace pith
