#include "engine/text/formats/mail/attribution.h"

#include <algorithm>
#include <array>
#include <span>

#include "engine/text/affixes.h"
#include "engine/text/characters.h"
#include "engine/text/formats/transcript/speakers.h"
#include "engine/text/formats/transcript/stamp.h"

namespace pith {
namespace {

constexpr size_t kNone = std::string_view::npos;

constexpr auto kVerbs = std::to_array<std::string_view>(
    {"wrote",      "writes",     "Quoting",
     "a écrit",    "schrieb",    "escribió",
     "escreveu",   "ha scritto", "het volgende geschreven",
     "schreef",    "skrev",      "kirjoitti",
     "napisał(a)", "napisał",    "pisze",
     "napsal(a)",  "написал(а)", "написал",
     "писал(а)",   "пишет",      "şunu yazdı",
     "写道",       "寫道",       "작성"});

constexpr auto kFromFields = std::to_array<std::string_view>(
    {"From", "Von", "De", "Da", "Van", "Från", "Fra", "Od", "От", "Lähettäjä",
     "发件人", "寄件者", "差出人", "보낸 사람"});

constexpr auto kSubjectFields = std::to_array<std::string_view>(
    {"Subject", "Betreff", "Objet", "Asunto", "Assunto", "Oggetto", "Onderwerp",
     "Ämne", "Emne", "Temat", "Тема", "Aihe", "主题", "主旨", "件名", "제목"});

constexpr auto kOtherFields = std::to_array<std::string_view>(
    {"To",           "Cc",         "Bcc",         "Sent",       "Date",
     "Reply-To",     "Importance", "Attachments", "Sent by",    "Message-ID",
     "Content-Type", "An",         "Gesendet",    "Datum",      "À",
     "Envoyé",       "Para",       "Enviado",     "Enviado el", "Enviada em",
     "Fecha",        "Data",       "A",           "Inviato",    "Aan",
     "Verzonden",    "Till",       "Til",         "Skickat",    "Sendt",
     "Do",           "Wysłano",    "Кому",        "Отправлено", "Дата",
     "收件人",       "发送时间",   "抄送",        "日期",       "宛先",
     "送信日時",     "받는 사람",  "보낸 날짜"});

constexpr auto kIntroductions = std::to_array<std::string_view>(
    {"Original Message", "Forwarded message", "Begin forwarded message",
     "Forwarded by ", "Ursprüngliche Nachricht", "Weitergeleitete Nachricht",
     "Message d'origine", "Message transféré", "Mensaje original",
     "Mensaje reenviado", "Mensagem original", "Messaggio originale",
     "Oorspronkelijk bericht", "原始邮件"});

constexpr auto kReplyPrefixes = std::to_array<std::string_view>(
    {"Re", "Fwd", "Fw", "Aw", "Wg", "Sv", "Tr", "Rv", "Antw", "回复", "转发"});

// What may stand between a time and the name after it.
constexpr auto kTimeWords = std::to_array<std::string_view>(
    {"Uhr", "UTC", "GMT", "CET", "CEST", "EST", "EDT", "PST", "PDT", "heeft"});

bool IsOneOf(std::string_view word, std::span<const std::string_view> words) {
  return std::ranges::any_of(words, [&](std::string_view other) {
    return EqualsIgnoreCase(word, other);
  });
}

std::string_view Strip(std::string_view text, CharacterSet marks) {
  const auto is_mark = [&](char32_t code) {
    return IsSpace(code) || marks.Has(code);
  };
  text.remove_prefix(SkipWhile(text, 0, is_mark));
  return text.substr(0, SkipBackWhile(text, text.size(), is_mark));
}

// Where the label ends and the value begins, in "Label: value" or "*Label:*
// value".
std::pair<size_t, size_t> ColonOf(std::string_view line) {
  constexpr size_t kLongestLabel = 28;
  const std::string_view start = line.substr(0, kLongestLabel);
  const size_t narrow = start.find(':');
  const size_t wide = start.find("：");
  return narrow <= wide ? std::pair(narrow, narrow + 1)
                        : std::pair(wide, wide + 3);
}

bool HasDigit(std::string_view text) {
  return std::ranges::any_of(text, IsAsciiDigit);
}

// What follows the date and the time in "On 3 Mar 2025 at 09:13, Ann <a@b>".
std::string_view AfterDate(std::string_view text) {
  const std::string_view words = text.substr(0, text.find_first_of("<\"@"));
  size_t end = 0;
  for (size_t at = 0; at < words.size(); ++at) {
    if (!IsAsciiDigit(words[at]) || (at > 0 && IsAsciiDigit(words[at - 1])))
      continue;
    if (const std::optional<Stamp> time = StampAt(words, at)) {
      at = (end = time->end) - 1;
    } else if (at > 0 && IsAnyOf(words[at - 1], U"+-") && end > 0) {
      end = SkipWhile(words, at, IsAsciiDigit);
    }
  }
  // Without a time, a comma ends the date: "On Monday 3 March, Ann".
  if (const size_t comma = words.rfind(',');
      end == 0 && comma != kNone &&
      (HasDigit(words) || words.starts_with("On "))) {
    end = comma;
  }
  text = Strip(text.substr(end), U",，");
  const std::string_view word = text.substr(0, text.find_first_of(" ,"));
  if (IsOneOf(Strip(word, U"()"), kTimeWords))
    text = Strip(text.substr(word.size()), U",");
  return text;
}

std::string AuthorIn(std::string_view text) {
  // "Ann <a@b> 于2025年3月3日 09:13" has its date after the name.
  const size_t open = text.find('<');
  const std::string name =
      SenderName(open != kNone && !HasDigit(text.substr(0, open)) &&
                         !text.starts_with("On ")
                     ? text
                     : AfterDate(text));
  const bool one_word = name.find(' ') == kNone;
  const bool is_name =
      one_word ? name != "you" && name != "You" && name != "I" &&
                     IsLetter(CharacterAt(name, 0).code)
               : !HasDigit(name) && !name.starts_with("On ") &&
                     (open != kNone || HasDigit(text) || LooksLikeName(name));
  return is_name ? name : "";
}

}  // namespace

std::string SenderName(std::string_view from) {
  from = Trim(from.substr(0, ValidPrefix(from.substr(0, 4 * kLongestName))));
  const size_t open = std::min(from.find('<'), from.find("[mailto:"));
  std::string_view name = from.substr(0, open);
  const size_t comment = name.find('(');
  if (const std::string_view before = name.substr(0, comment);
      comment != kNone && name.ends_with(')') &&
      (before.find('@') != kNone || before.find(" at ") != kNone)) {
    name = name.substr(comment + 1, name.size() - comment - 2);
  }
  name = Strip(name, U"\"'*\\");
  if (name.empty() && open != kNone) {
    name = from.substr(open + 1);
    ConsumePrefix(name, "mailto:");
    name = name.substr(0, name.find_first_of("<>]"));
  }
  // A list sends on behalf of its members: "Ann via dev".
  name = Strip(name.substr(0, name.find(" via ")), U"\"'");
  return name.size() <= kLongestName && HasWord(name) ? FoldSpaces(name) : "";
}

std::optional<Attribution> AttributionOf(std::string_view line) {
  constexpr size_t kLongest = 400;
  if (line.size() > kLongest ||
      (!ConsumeSuffix(line, ":") && !ConsumeSuffix(line, "："))) {
    return std::nullopt;
  }
  const bool has_address = line.find('@') != kNone;
  for (const std::string_view verb : kVerbs) {
    const size_t at = line.rfind(verb);
    if (at == kNone) continue;
    const std::string_view before = Trim(line.substr(0, at));
    const std::string_view after = Trim(line.substr(at + verb.size()));
    if (IsLower(CharacterAt(line, at + verb.size()).code)) continue;
    // German has the name after the verb, and Outlook the date.
    const bool name_follows = verb == "Quoting"
                                  ? before.empty()
                                  : verb.starts_with('s') && !after.empty() &&
                                        (HasDigit(before) || !HasDigit(after));
    if (!name_follows && !after.empty() && !HasDigit(after)) continue;
    Attribution found{
        AuthorIn(name_follows ? after : before),
        has_address || std::ranges::count_if(line, IsAsciiDigit) >= 5};
    if (found.dated || !found.author.empty() || before == "You") return found;
  }
  // "2025-03-03 9:13 GMT+01:00 Ann <ann@a.example>:", "* Ann <a@b> [3 Mar]:"
  if (has_address && line.find('<') != kNone && HasDigit(line) &&
      IsAnyOf(CharacterBefore(line, line.size()).code, U">]")) {
    return Attribution{AuthorIn(Strip(line, U"*")), true};
  }
  return std::nullopt;
}

Field FieldOf(std::string_view line) {
  const size_t colon = ColonOf(line).first;
  if (colon == kNone) return Field::kNone;
  const std::string_view label = Strip(line.substr(0, colon), U"*");
  if (IsOneOf(label, kFromFields)) return Field::kFrom;
  if (IsOneOf(label, kSubjectFields)) return Field::kSubject;
  return IsOneOf(label, kOtherFields) ? Field::kOther : Field::kNone;
}

std::string_view FieldValue(std::string_view line) {
  return Strip(line.substr(ColonOf(line).second), U"*");
}

bool IntroducesMessage(std::string_view line) {
  if (!line.starts_with("--") && !line.starts_with("Begin ")) return false;
  const std::string_view words = Strip(line, U"-");
  return std::ranges::any_of(kIntroductions, [&](std::string_view start) {
    return StartsWithIgnoreCase(words, start);
  });
}

std::string_view BareSubject(std::string_view subject) {
  while (true) {
    subject = Trim(subject);
    const auto [colon, value] = ColonOf(subject);
    const size_t close = subject.substr(0, 40).find("] ");
    if (colon != kNone &&
        IsOneOf(Trim(subject.substr(0, colon)), kReplyPrefixes)) {
      subject.remove_prefix(value);
    } else if (subject.starts_with('[') && close != kNone) {
      subject.remove_prefix(close + 1);
    } else {
      return subject;
    }
  }
}

}  // namespace pith
