// Reads turns that each have a time: the logs of Zoom, WhatsApp and IRC, and
// the transcripts of Teams, Otter and YouTube.

#include <algorithm>
#include <utility>
#include <vector>

#include "engine/text/characters.h"
#include "engine/text/formats/transcript/entry.h"
#include "engine/text/formats/transcript/notices.h"
#include "engine/text/formats/transcript/speakers.h"
#include "engine/text/formats/transcript/stamp.h"
#include "engine/text/formats/transcript/transcript.h"
#include "engine/text/formats/transcript/turns.h"
#include "engine/text/sentences/marks.h"

namespace pith {
namespace {

constexpr size_t kNone = std::string_view::npos;

// Where times have no name with them, the name may be the rest of their line
// (`shift` 0), the line above (-1) or the line below (1).
bool TakeNamesAt(int shift, std::vector<LogEntry>& entries) {
  std::vector<size_t> found;
  size_t nameless = 0;
  Cast cast;
  for (size_t i = 0; i < entries.size(); ++i) {
    if (!entries[i].stamp || !entries[i].name.empty()) continue;
    ++nameless;
    const size_t name = i + shift;
    const size_t speech = std::max(i, name) + 1;
    if (name >= entries.size() || speech >= entries.size() ||
        entries[speech].opens() || !CouldBeName(entries[name].text) ||
        (shift != 0 && (!entries[i].text.empty() || entries[name].opens()))) {
      continue;
    }
    found.push_back(i);
    cast.Count(BareName(entries[name].text));
  }
  if (found.empty() || found.size() * 3 < nameless * 2 || !cast.takes_turns()) {
    return false;
  }
  for (const size_t i : found) {
    const std::string_view name = BareName(entries[i + shift].text);
    if (cast.Judge(name) != Cast::kSpeaker || name.empty()) continue;
    entries[i + shift].text = "";
    entries[i].name = name;
    entries[i].speech = "";
  }
  return true;
}

// What the lines are like as a whole.
struct Layout {
  // In a chat, each message stands alone. Speech runs on into the next entry.
  bool IsSpoken() const {
    return turns == 0 || captioned * 2 > turns ||
           (typed * 2 < turns && stopped * 3 >= turns + nameless);
  }

  size_t turns = 0;      // That have a speaker.
  size_t marked = 0;     // Among those.
  size_t typed = 0;      // Among those: as only chats write them.
  size_t captioned = 0;  // Among those: "[Ann] 10:02:03", as live captions do.
  size_t nameless = 0;   // Times without a speaker.
  size_t fragments = 0;  // Those that stand alone or start in lower case.
  size_t stopped = 0;    // Lines that end a sentence.
  bool recording = false;
  Cast speakers;
};

// Clears the names that are none, and returns the labels as they were.
Cast SettleNames(std::span<LogEntry> entries) {
  Cast cast;
  size_t openings = 0;
  size_t trailing = 0;
  size_t set_off = 0;
  for (const LogEntry& entry : entries) {
    if (entry.opens()) cast.Count(entry.name);
    openings += entry.opens();
    trailing += entry.trailing;
    set_off += entry.trailing && entry.marked;
  }
  const auto may_trail = [&](std::string_view name) {
    return trailing * 3 >= openings &&
           (cast.Recurs(name) ||
            (set_off * 2 < trailing && LooksLikeName(name)));
  };
  for (LogEntry& entry : entries) {
    if (entry.marked || (cast.Judge(entry.name) == Cast::kSpeaker &&
                         (!entry.trailing || may_trail(entry.name))))
      continue;
    if (entry.trailing) entry.stamp.reset();
    entry.name = "";
  }
  return cast;
}

Layout LayoutOf(std::span<const LogEntry> entries) {
  Layout layout;
  const auto first = std::ranges::find_if(
      entries, [](const LogEntry& entry) { return entry.stamp.has_value(); });
  layout.recording =
      first != entries.end() && StartsRecording(first->stamp.value_or(Stamp{}));
  for (size_t i = 0; i < entries.size(); ++i) {
    const LogEntry& entry = entries[i];
    layout.stopped += HasFinalStop(entry.text);
    if (!entry.opens()) continue;
    if (entry.name.empty()) {
      ++layout.nameless;
      layout.fragments +=
          entry.text.empty() || IsLower(FirstLetter(entry.text));
    } else if (!entry.speech.empty() ||
               (i + 1 < entries.size() && !entries[i + 1].opens())) {
      ++layout.turns;
      layout.marked += entry.marked || entry.dated();
      layout.typed += entry.nicked || entry.addressed || entry.dated();
      layout.captioned += entry.trailing && entry.marked &&
                          entry.stamp->has_hours && entry.stamp->seconds;
      layout.recording &= !entry.nicked;
      layout.speakers.Count(entry.name);
    }
  }
  return layout;
}

// Not a timetable, a list of songs or a report that quotes a chat.
bool IsConversation(const Layout& layout, size_t lines) {
  if (layout.turns < 2 || layout.turns * 4 < layout.nameless) return false;
  if (layout.marked * 2 >= layout.turns) return layout.turns * 25 >= lines;
  return layout.turns * 12 >= lines && layout.speakers.size() >= 2 &&
         layout.speakers.takes_turns();
}

bool IsCaptions(const Layout& layout, size_t lines) {
  return layout.recording && layout.nameless >= 3 &&
         layout.nameless * 4 >= lines &&
         (layout.fragments * 4 >= layout.nameless ||
          layout.stopped * 2 >= layout.nameless);
}

class LogWriter {
 public:
  LogWriter(const Layout& layout, const Cast& cast, TurnWriter& writer)
      : layout_(layout),
        cast_(cast),
        spoken_(layout.IsSpoken()),
        writer_(writer) {}

  void Add(const LogEntry& entry, const Line& line) {
    enclosed_ = !entry.opens() && (enclosed_ || StartsEnclosure(line.text));
    if (enclosed_) return;
    const std::optional<double> time =
        layout_.recording && entry.stamp ? entry.stamp->seconds : std::nullopt;
    if (!entry.name.empty()) {
      inline_ = !entry.speech.empty();
      if (spoken_ && FoldSpaces(entry.name) == writer_.speaker()) {
        time_ = time;
      } else {
        Start(entry.name, time);
      }
      return AddSpeech(entry.speech, /*wraps=*/false);
    }
    if (entry.stamp) return AddNameless(entry.text, time);
    // Some logs give a time only now and then.
    if (const Turn turn = TurnOf(entry.text);
        inline_ && line.indent == 0 && !turn.label.empty() &&
        !StampAt(entry.text, 0) &&
        (cast_.Recurs(turn.label) ||
         (layout_.recording && LooksLikeName(turn.label)))) {
      Start(turn.label, std::nullopt);
      return AddSpeech(turn.speech, /*wraps=*/false);
    }
    AddSpeech(entry.text, !line.after_blank);
  }

 private:
  void Start(std::string_view speaker, std::optional<double> time) {
    writer_.Start(speaker, time);
    time_.reset();
  }

  void AddNameless(std::string_view text, std::optional<double> time) {
    time_ = time;
    if (text.empty()) return;
    const bool labelled = !TurnOf(text).label.empty();
    // A chat's own notices have no speaker: "Ann added Bo", "* ann has quit".
    if (!spoken_ && !layout_.recording &&
        (IsChatEvent(text) || (!labelled && !HasFinalStop(text))))
      return;
    const bool goes_on = writer_.in_sentence() && IsLower(FirstLetter(text));
    if (!writer_.speaker().empty() &&
        (labelled || !spoken_ || (cast_.repeats_names() && !goes_on))) {
      Start("", time);
    }
    AddSpeech(text, /*wraps=*/false);
  }

  void AddSpeech(std::string_view text, bool wraps) {
    constexpr size_t kNarrowestWrap = 60;
    text = WithoutRemark(text);
    const bool counts_reactions =
        std::exchange(after_emoji_,
                      text.starts_with(':') && IsChatNotice(text)) &&
        std::ranges::all_of(text, IsAsciiDigit);
    if (counts_reactions || text.empty() || IsChatNotice(text) ||
        IsSoundCaption(text))
      return;
    const bool lower = IsLower(FirstLetter(text));
    const bool goes_on =
        layout_.turns == 0 ||
        (writer_.in_sentence() &&
         ((spoken_ && (lower || dangles_)) ||
          (wraps && IsWordCharacter(FirstLetter(text)) &&
           last_size_ >= (lower ? kNarrowestWrap / 2 : kNarrowestWrap))));
    if (!goes_on) writer_.StartParagraph();
    writer_.GoOn(std::exchange(time_, std::nullopt));
    if (text.starts_with("- ") || text.starts_with("* ")) text.remove_prefix(2);
    last_size_ = text.size();
    dangles_ = EndsHanging(text);
    AddWithoutCodes(text);
  }

  void AddWithoutCodes(std::string_view text) {
    for (size_t at = 0; (at = text.find_first_of(":<", at)) != kNone;) {
      const size_t size =
          at == 0 || text[at - 1] == ' ' ? EmojiCodeSize(text.substr(at)) : 0;
      if (size == 0) {
        ++at;
        continue;
      }
      writer_.Add(text.substr(0, at));
      text.remove_prefix(std::exchange(at, 0) + size);
    }
    writer_.Add(text);
  }

  const Layout& layout_;
  const Cast& cast_;
  bool spoken_;
  TurnWriter& writer_;
  std::optional<double> time_;  // Of the next speech.
  bool inline_ = false;         // The last name had its speech on its line.
  bool enclosed_ = false;       // In what a program added to a message.
  bool after_emoji_ = false;    // The last line had nothing else.
  bool dangles_ = false;        // Its last word ends no sentence.
  size_t last_size_ = 0;
};

}  // namespace

bool MayOpenTurn(std::string_view line) {
  return EntryOf(line).opens() ||
         StampAt(line, line.starts_with('[') ? 1 : 0).has_value();
}

std::optional<Prose> ReadLog(std::string_view text, std::span<const Line> lines,
                             Signs signs) {
  std::vector<LogEntry> entries;
  entries.reserve(lines.size());
  for (const Line& line : lines) entries.push_back(EntryOf(line.text));
  for (const int shift : {0, -1, 1}) {
    if (TakeNamesAt(shift, entries)) break;
  }
  const Cast cast = SettleNames(entries);
  const Layout layout = LayoutOf(entries);
  const bool is_log = signs == Signs::kAny
                          ? layout.turns + layout.nameless > 0
                          : IsConversation(layout, lines.size()) ||
                                IsCaptions(layout, lines.size());
  if (!is_log) return std::nullopt;
  const size_t first =
      std::ranges::find_if(entries,
                           [](const LogEntry& entry) {
                             return entry.opens() || entry.text.empty();
                           }) -
      entries.begin();
  TurnWriter writer(text);
  writer.AddPreamble(lines.first(first));
  LogWriter log(layout, cast, writer);
  for (size_t i = first; i < entries.size(); ++i) log.Add(entries[i], lines[i]);
  return std::move(writer).Finish();
}

}  // namespace pith
