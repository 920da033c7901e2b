// Joins a track's cues into the turns of its speakers.

#include <utility>

#include "engine/text/affixes.h"
#include "engine/text/characters.h"
#include "engine/text/formats/transcript/speakers.h"
#include "engine/text/formats/transcript/stamp.h"
#include "engine/text/formats/transcript/track.h"
#include "engine/text/formats/transcript/transcript.h"
#include "engine/text/formats/transcript/turns.h"
#include "engine/text/sentences/marks.h"

namespace pith {
namespace {

constexpr size_t kNone = std::string_view::npos;

void AddSpeech(std::string_view text, TurnWriter& writer) {
  ForEachRun(text, [&](std::string_view run) {
    if (run.empty()) writer.GoOn();
    while (!run.empty()) {
      const size_t plain = std::min(run.find('&'), run.size());
      writer.Add(run.substr(0, plain));
      run.remove_prefix(plain);
      if (!run.empty()) run.remove_prefix(writer.AddEntity(run));
    }
  });
}

// "Ann: Hello." or "[Ann] Hello."
Turn TurnIn(const Utterance& utterance) {
  const std::string_view text = utterance.text;
  if (!utterance.voice.empty() || StampAt(text, 0)) return {.speech = text};
  if (const size_t close = text.find(']');
      text.starts_with('[') && close != kNone) {
    const std::string_view name = text.substr(1, close - 1);
    std::string_view speech = text.substr(close + 1);
    const bool colon = ConsumePrefix(speech, ":");
    speech = Trim(speech);
    // Not "[Music] and so".
    const bool named = colon || (utterance.dashed && LooksLikeName(name));
    if (named && !speech.empty() && CouldBeName(name)) return {name, speech};
  }
  return TurnOf(text);
}

class CueWriter {
 public:
  CueWriter(const Track& track, TurnWriter& writer)
      : track_(track), writer_(writer) {
    bool first_is_named = false;
    for (const Utterance& one : track.utterances) {
      if (!one.starts_cue && !one.dashed) continue;
      const std::string_view label = TurnIn(one).label;
      cast_.Count(label);
      if (&one == track.utterances.data()) first_is_named = !label.empty();
    }
    names_last_ = first_is_named && cast_.size() >= 2 && !cast_.repeats_names();
  }

  void Add(const Utterance& one) {
    const Timing& cue = track_.cues[one.cue];
    const Turn turn = TurnIn(one);
    const Cast::Verdict verdict = Judge(one, turn.label);
    const std::string_view name =
        verdict == Cast::kSpeaker ? turn.label : one.voice;
    if (!name.empty() && FoldSpaces(name) != writer_.speaker()) {
      writer_.Start(name, cue.begin);
    } else if (name.empty() && (verdict == Cast::kUnsure || one.dashed ||
                                (one.starts_cue && LosesSpeaker(one)))) {
      writer_.Start("", cue.begin);
    } else if (one.starts_cue) {
      constexpr double kPause = 2;
      if (cue.begin - last_end_ > kPause && !writer_.in_sentence()) {
        writer_.StartParagraph();
      }
      writer_.GoOn(cue.begin);
    } else {
      writer_.GoOn();
    }
    last_end_ = cue.end;
    AddSpeech(verdict == Cast::kSpeaker ? turn.speech : one.text, writer_);
  }

 private:
  // A line may break anywhere in a sentence, as before "this: one".
  Cast::Verdict Judge(const Utterance& one, std::string_view label) const {
    const Cast::Verdict verdict = cast_.Judge(label);
    if (one.dashed ||
        (one.starts_cue && (cast_.repeats_names() || names_last_))) {
      return verdict;
    }
    const bool shouted = NoneOf(label, IsLower);
    if (!writer_.in_sentence()) return verdict;
    return shouted && IsUpper(FirstLetter(label)) ? verdict : Cast::kProse;
  }

  // Whether a cue without a name may be somebody else's.
  bool LosesSpeaker(const Utterance& one) const {
    if (writer_.speaker().empty() || names_last_) return false;
    return !writer_.in_sentence() ||
           (cast_.repeats_names() && !IsLower(FirstLetter(one.text)));
  }

  const Track& track_;
  TurnWriter& writer_;
  Cast cast_;
  bool names_last_;  // A name is written only where the speaker changes.
  double last_end_ = 0;
};

}  // namespace

std::optional<Prose> ReadCues(std::string_view text,
                              std::span<const Line> lines, Signs signs) {
  const bool web_vtt = !lines.empty() && lines[0].text.starts_with("WEBVTT");
  Track track = TrackOf(lines, web_vtt);
  constexpr size_t kMostLinesPerCue = 8;
  if (!web_vtt && (track.cues.empty() ||
                   (signs == Signs::kClear &&
                    track.cues.size() * kMostLinesPerCue < lines.size()))) {
    return std::nullopt;
  }
  KeepSpeech(track);
  TurnWriter writer(text);
  if (!web_vtt) writer.AddPreamble(lines.first(track.preamble));
  CueWriter cues(track, writer);
  for (const Utterance& one : track.utterances) cues.Add(one);
  return std::move(writer).Finish();
}

}  // namespace pith
