#include "engine/text/formats/transcript/track.h"

#include <algorithm>
#include <optional>
#include <string>
#include <utility>

#include "engine/text/affixes.h"
#include "engine/text/characters.h"
#include "engine/text/formats/transcript/notices.h"
#include "engine/text/formats/transcript/speakers.h"
#include "engine/text/formats/transcript/stamp.h"

namespace pith {
namespace {

constexpr size_t kNone = std::string_view::npos;

// "00:01.000 --> 00:04.000 align:start", "0:00:01.000,0:00:04.000" or
// "[00:01.000 --> 00:04.000] Text".
std::optional<Timing> TimingOf(std::string_view line) {
  const bool bracketed = ConsumePrefix(line, "[");
  const std::optional<Stamp> from = StampAt(line, 0);
  if (!from || !from->seconds) return std::nullopt;
  line = Trim(line.substr(from->end));
  const bool arrow = ConsumePrefix(line, "-->");
  if (!arrow && !ConsumePrefix(line, ",")) return std::nullopt;
  if (arrow) line = Trim(line);
  const std::optional<Stamp> to = StampAt(line, 0);
  if (!to || !to->seconds) return std::nullopt;
  line.remove_prefix(to->end);
  if (bracketed ? !ConsumePrefix(line, "]") : !arrow && !line.empty()) {
    return std::nullopt;
  }
  line = Trim(line);
  const std::string_view word = line.substr(0, line.find(' '));
  const bool settings = word.find(':') < word.size() - 1;
  return Timing{*from->seconds, *to->seconds, settings ? "" : line};
}

// The bytes of "<i>", "</c>", "<00:01.000>" or "{\an8}" at the start, or 0.
size_t TagSize(std::string_view text) {
  text = text.substr(0, kLongestName + 40);
  if (text.starts_with("{\\")) return text.find('}') + 1;
  if (!text.starts_with('<')) return 0;
  const size_t begin = text.starts_with("</") ? 2 : 1;
  const std::string_view start = text.substr(begin, 5);
  const std::string_view name = start.substr(0, start.find_first_of(" .>/"));
  for (const std::string_view known :
       {"i", "b", "u", "c", "v", "br", "font", "span", "lang", "ruby", "rt"}) {
    if (EqualsIgnoreCase(name, known)) return text.find('>') + 1;
  }
  const std::optional<Stamp> time = StampAt(text, 1);
  return time && text.substr(time->end).starts_with('>') ? time->end + 1 : 0;
}

bool IsVoiceTag(std::string_view text) {
  return (text.starts_with("<v ") || text.starts_with("<v.")) &&
         TagSize(text) > 0;
}

std::string WithoutTags(std::string_view text) {
  std::string plain;
  ForEachRun(text, [&](std::string_view run) { plain += run; });
  return FoldSpaces(plain);
}

void AddLine(std::string_view line, std::string_view voice, Track& track) {
  const auto cue = static_cast<uint32_t>(track.cues.size() - 1);
  while (!line.empty()) {
    bool dashed = false;
    while (true) {
      const size_t tag = TagSize(line);
      if (IsVoiceTag(line)) {
        const size_t name = std::min(line.find(' '), tag - 1);
        voice = Trim(line.substr(name, tag - 1 - name));
      }
      // The hyphen of "-5 degrees" is a minus.
      const bool dash = line.starts_with('-') && !line.starts_with("--") &&
                        !IsAsciiDigit(CharacterAt(line, 1).code);
      if (tag > 0 || dash) {
        line.remove_prefix(dash ? 1 : tag);
      } else if (!ConsumePrefix(line, ">>") &&
                 !ConsumePrefix(line, "&gt;&gt;")) {
        break;
      }
      dashed |= tag == 0;
      line = Trim(line);
    }
    size_t end = line.find("<v", 1);
    while (end != kNone && !IsVoiceTag(line.substr(end))) {
      end = line.find("<v", end + 1);
    }
    end = std::min(end, line.size());
    if (end == 0) break;
    const bool first =
        track.utterances.empty() || track.utterances.back().cue != cue;
    track.utterances.push_back(
        {line.substr(0, end), voice, cue, first, dashed});
    line.remove_prefix(end);
  }
}

bool IsNumber(std::string_view line) {
  return std::ranges::all_of(line, IsAsciiDigit);
}

// Webex names the speaker in a cue's identifier: 7 "Ann Lund" (1234).
std::string_view NameInIdentifier(std::string_view line) {
  const size_t open = line.find(" \"");
  const size_t close = line.rfind("\" (");
  if (open == kNone || close == kNone || close < open + 2) return "";
  return line.substr(open + 2, close - open - 2);
}

// The indices of the first utterance of each cue, and then their count.
std::vector<size_t> CueStarts(const Track& track) {
  std::vector<size_t> starts;
  for (size_t i = 0; i < track.utterances.size(); ++i) {
    if (track.utterances[i].starts_cue) starts.push_back(i);
  }
  starts.push_back(track.utterances.size());
  return starts;
}

// Removes the utterances whose text was cleared.
void Compact(Track& track) {
  std::vector<Utterance>& all = track.utterances;
  std::erase_if(all, [](const Utterance& one) { return one.text.empty(); });
  for (size_t i = 0; i < all.size(); ++i) {
    all[i].starts_cue = i == 0 || all[i].cue != all[i - 1].cue;
  }
}

// Live captions scroll: a cue starts with the line that ended the last.
void DropScrolledLines(Track& track) {
  std::vector<Utterance>& all = track.utterances;
  std::vector<size_t> repeats;
  for (size_t i = 1; i < all.size(); ++i) {
    if (all[i].starts_cue && all[i].voice == all[i - 1].voice &&
        WithoutTags(all[i].text) == WithoutTags(all[i - 1].text)) {
      repeats.push_back(i);
    }
  }
  if (repeats.size() < 2 || repeats.size() * 2 < track.cues.size()) return;
  for (const size_t i : repeats) all[i].text = "";
  Compact(track);
}

// Teams writes the speaker as the first line of each cue.
void TakeNameLines(Track& track) {
  const std::vector<size_t> starts = CueStarts(track);
  const size_t cues = starts.size() - 1;
  std::vector<size_t> names;
  Cast cast;
  bool all_look_like_names = !track.numbered;
  for (size_t i = 0; i < cues; ++i) {
    const Utterance& first = track.utterances[starts[i]];
    if (starts[i + 1] - starts[i] < 2 || !CouldBeName(first.text)) continue;
    names.push_back(starts[i]);
    cast.Count(first.text);
    all_look_like_names &= LooksLikeName(first.text);
  }
  if (names.size() * 5 < cues * 4 ||
      !(cast.takes_turns() || all_look_like_names)) {
    return;
  }
  for (const size_t name : names) {
    track.utterances[name + 1].voice =
        std::exchange(track.utterances[name].text, "");
  }
  Compact(track);
}

bool IsLatin(std::string_view text) {
  constexpr char32_t kGreek = 0x370;
  return AllOf(text,
               [](char32_t code) { return code < kGreek || !IsLetter(code); });
}

// Subtitles in two scripts say everything twice. The upper lines stay.
void DropTranslation(Track& track) {
  std::vector<Utterance>& all = track.utterances;
  const std::vector<size_t> starts = CueStarts(track);
  const size_t cues = starts.size() - 1;
  size_t latin_above = 0;
  size_t latin_below = 0;
  for (size_t i = 0; i < cues; ++i) {
    const bool above = IsLatin(all[starts[i]].text);
    const bool below = IsLatin(all[starts[i + 1] - 1].text);
    latin_above += above && !below;
    latin_below += below && !above;
  }
  if (cues < 3 || std::max(latin_above, latin_below) * 4 < cues * 3) return;
  for (Utterance& one : all) {
    if (!one.starts_cue && IsLatin(one.text) == (latin_below > latin_above)) {
      one.text = "";
    }
  }
  Compact(track);
}

}  // namespace

Track TrackOf(std::span<const Line> lines, bool web_vtt) {
  Track track;
  std::string_view voice;
  bool in_note = false;
  for (size_t i = 0; i < lines.size(); ++i) {
    const Line& line = lines[i];
    if (const std::optional<Timing> timing = TimingOf(line.text)) {
      track.cues.push_back(*timing);
      AddLine(timing->text, voice, track);
      in_note = false;
      continue;
    }
    if (i + 1 < lines.size() && TimingOf(lines[i + 1].text)) {
      const bool apart = i == 0 || line.after_blank;
      const bool identifier =
          IsNumber(line.text) ? apart || track.numbered
                              : web_vtt && apart && !lines[i + 1].after_blank;
      voice = identifier ? NameInIdentifier(line.text) : "";
      track.numbered |= identifier;
      if (identifier) continue;
    }
    if (web_vtt && line.after_blank) {
      in_note = line.text == "NOTE" || line.text.starts_with("NOTE ") ||
                line.text == "STYLE" || line.text == "REGION";
    }
    if (track.cues.empty()) {
      track.preamble = i + 1;
    } else if (!in_note) {
      AddLine(line.text, voice, track);
    }
  }
  return track;
}

void KeepSpeech(Track& track) {
  TakeNameLines(track);
  DropScrolledLines(track);
  DropTranslation(track);
  for (Utterance& one : track.utterances) {
    if (IsSoundCaption(WithoutTags(one.text))) one.text = "";
  }
  Compact(track);
}

void ForEachRun(std::string_view text,
                absl::FunctionRef<void(std::string_view)> visit) {
  while (!text.empty()) {
    size_t size = TagSize(text);
    if (size == 0) {
      size = std::min(text.find_first_of("<{", 1), text.size());
      visit(text.substr(0, size));
    } else if (text.starts_with("<br")) {
      visit(text.substr(0, 0));
    }
    text.remove_prefix(size);
  }
}

}  // namespace pith
