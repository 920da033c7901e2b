#include "engine/text/formats/transcript/entry.h"

#include <utility>

#include "engine/text/affixes.h"
#include "engine/text/characters.h"
#include "engine/text/formats/transcript/notices.h"
#include "engine/text/formats/transcript/speakers.h"

namespace pith {
namespace {

constexpr size_t kNone = std::string_view::npos;

// "<ann> Hello" or "<ann!user@host> Hello"
bool TakeNick(LogEntry& entry) {
  const std::string_view text = entry.text;
  if (!text.starts_with('<')) return false;
  const size_t end = text.substr(0, 40).find_first_of("!>");
  const size_t close = text.substr(0, 160).find('>', end);
  if (close == kNone || !IsSpace(CharacterAt(text, close + 1).code) ||
      (end < close && text.find('@', end) > close)) {
    return false;
  }
  const size_t begin = text.find_first_not_of("< @+%~&");
  if (begin >= end) return false;
  const std::string_view nick = text.substr(begin, end - begin);
  if (nick.find_first_of(" /=") != kNone ||
      (!entry.stamp && text.ends_with('>'))) {
    return false;
  }
  entry.name = nick;
  entry.speech = Trim(text.substr(close + 1));
  entry.marked = entry.stamp.has_value();
  entry.nicked = true;
  return true;
}

// Zoom's "From Ann to Everyone: Hello".
bool TakeSender(LogEntry& entry) {
  constexpr std::pair<std::string_view, std::string_view> kWordings[] = {
      {"From ", " to "}, {"From ", " To "}, {"From ", ":"}, {"Von ", " an "},
      {"De ", " à "},    {"De ", " para "}, {"De ", " a "}, {"Da ", " a "}};
  const size_t colon = entry.text.substr(0, 2 * kLongestName).find(':');
  if (colon == kNone) return false;
  for (const auto& [from, to] : kWordings) {
    std::string_view names = entry.text.substr(0, colon + 1);
    if (!ConsumePrefix(names, from) || !names.contains(to)) continue;
    entry.name = Trim(names.substr(0, names.find(to)));
    entry.speech = Trim(entry.text.substr(colon + 1));
    entry.marked = entry.stamp && entry.stamp->has_hours && !entry.name.empty();
    entry.addressed = true;
    return true;
  }
  return false;
}

// What follows a time: "Ann: Hello", "From Ann to Everyone: Hello" or, after a
// tab, "ann<TAB>Hello".
void TakeName(LogEntry& entry, bool after_tab) {
  if (TakeNick(entry) || StampAt(entry.text, 0) || IsChatEvent(entry.text) ||
      TakeSender(entry))
    return;
  const Turn turn = TurnOf(entry.text);
  const size_t tab = entry.text.find('\t');
  if (after_tab && tab != kNone &&
      (turn.label.empty() || tab < turn.label.size())) {
    if (!CouldBeName(entry.text.substr(0, tab))) return;
    entry.name = entry.text.substr(0, tab);
    entry.speech = Trim(entry.text.substr(tab));
    return;
  }
  entry.name = turn.label;
  entry.speech = turn.speech;
  entry.marked = after_tab && !turn.label.empty();
}

// "Ann   0:10", "[Ann] 10:02:03", "Ann (00:10): Hello", "Ann — Today at 10:05"
void TakeNameBeforeTime(LogEntry& entry) {
  const std::string_view line = entry.text;
  const std::string_view start = line.substr(0, kLongestName + 30);
  const size_t colon = start.find(':');
  if (colon == kNone || !IsAsciiDigit(CharacterAt(line, colon + 1).code))
    return;
  for (size_t at = 1; at < colon; ++at) {
    if (IsContinuation(line[at]) || !IsSpace(CharacterBefore(line, at).code)) {
      continue;
    }
    const std::optional<Stamp> stamp = StampAt(line, at);
    if (!stamp) continue;
    std::string_view speech = line.substr(stamp->end);
    const bool has_colon = ConsumePrefix(speech, ":");
    if (!speech.empty() && !(stamp->bracketed && has_colon)) return;
    std::string_view name = Trim(line.substr(0, at));
    bool marked =
        stamp->bracketed || at - name.size() > 1 || line[at - 1] == '\t';
    for (const std::string_view dash : {" —", " –", " -", " |", ","}) {
      ConsumeSuffix(name, dash);
    }
    if (name.starts_with('[') && name.ends_with(']')) {
      name = name.substr(1, name.size() - 2);
      marked = true;
    }
    if (!CouldBeName(name)) return;
    entry = {.stamp = stamp,
             .name = name,
             .speech = Trim(speech),
             .text = line,
             .marked = marked,
             .trailing = true};
    return;
  }
}

}  // namespace

std::string_view BareName(std::string_view name) {
  const auto is_mark = [](char32_t code) {
    return IsSpace(code) || IsAnyOf(code, U"~@\u200E\u200F\u202A\u202C");
  };
  ConsumeSuffix(name, " (pinned)");
  name.remove_prefix(SkipWhile(name, 0, is_mark));
  return name.substr(0, SkipBackWhile(name, name.size(), is_mark));
}

LogEntry EntryOf(std::string_view line) {
  ConsumePrefix(line, "\u200E");
  // A terminal's colour.
  if (line.starts_with("\x1B[")) line.remove_prefix(line.find('m') + 1);
  // Slack shows a person's status between the name and the time.
  if (const std::string_view rest = Trim(line.substr(EmojiCodeSize(line)));
      line.starts_with(':') && StampAt(rest, 0)) {
    line = rest;
  }
  LogEntry entry{.stamp = StampAt(line, 0), .text = line};
  if (!entry.stamp) {
    if (!TakeNick(entry)) TakeNameBeforeTime(entry);
    return entry;
  }
  const std::string_view rest = line.substr(entry.stamp->end);
  if (!rest.empty() && !entry.stamp->bracketed &&
      !IsSpace(CharacterAt(rest, 0).code) && !rest.starts_with(": ")) {
    return {.text = line};
  }
  entry.text = Trim(rest);
  if (const auto [mark, size] = CharacterAt(entry.text, 0);
      IsAnyOf(mark, U"-–|:") && IsSpace(CharacterAt(entry.text, size).code)) {
    entry.text = Trim(entry.text.substr(size));
  }
  TakeName(entry, rest.starts_with('\t'));
  entry.name = BareName(entry.name);
  return entry;
}

}  // namespace pith
