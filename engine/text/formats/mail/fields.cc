#include "engine/text/formats/mail/fields.h"

#include <algorithm>
#include <string>
#include <utility>

#include <absl/container/flat_hash_map.h>

#include "engine/text/affixes.h"
#include "engine/text/characters.h"
#include "engine/text/phrases.h"

namespace pith {
namespace {

constexpr size_t kNone = std::string_view::npos;

constexpr Phrases kFromFields(
    "From|Von|De|Da|Van|Från|Fra|Od|От|Lähettäjä|发件人|寄件者|差出人|"
    "보낸 사람|Feladó|Από|Kimden|Gönderen|Від|Отправитель|От кого|De la|Dari|"
    "Từ|Nadawca|Šalje|送信者|寄件人|보낸사람");

constexpr Phrases kSubjectFields(
    "Subject|Betreff|Objet|Asunto|Assunto|Oggetto|Onderwerp|Ämne|Emne|Temat|"
    "Тема|Aihe|主题|主旨|件名|제목|Sujet|Předmět|Predmet|Tárgy|Θέμα|Konu|"
    "Subiect|Perihal|Chủ đề|主題");

constexpr Phrases kOtherFields(
    "To|Cc|Bcc|Sent|Date|Reply-To|Importance|Attachments|Sent by|Message-ID|"
    "Content-Type|An|Gesendet|Datum|À|Envoyé|Para|Enviado|Enviado el|"
    "Enviada em|Fecha|Data|A|Inviato|Aan|Verzonden|Till|Til|Skickat|Sendt|Do|"
    "Wysłano|Кому|Отправлено|Дата|收件人|发送时间|抄送|日期|宛先|送信日時|"
    "받는 사람|보낸 날짜|Kopie|Anlagen|Wichtigkeit|Pour|Pièces jointes|Komu|"
    "Kopia|Копия");

constexpr Phrases kIntroductions(
    "Original Message|Forwarded message|Begin forwarded message|"
    "Forwarded by |Ursprüngliche Nachricht|Weitergeleitete Nachricht|"
    "Message d'origine|Message transféré|Mensaje original|Mensaje reenviado|"
    "Mensagem original|Messaggio originale|Oorspronkelijk bericht|原始邮件|"
    "Anfang der weitergeleiteten Nachricht|Début du message|"
    "Inicio del mensaje reenviado|Início da mensagem|"
    "Inizio messaggio inoltrato|Begin doorgestuurd bericht|"
    "Vidarebefordrat mejl|Videresendt melding|Start på videresendt besked|"
    "Välitetty viesti|Początek przekazywanej wiadomości|"
    "Začátek přeposílané zprávy|Начало переадресованного сообщения");

constexpr Phrases kReplyPrefixes(
    "Re|Fwd|Fw|Aw|Wg|Sv|Tr|Rv|Antw|回复|转发|Vs|Vb|Vl|Enc|Res|Odp|Pd|答复|"
    "回覆|轉寄");

// Where the label ends and the value begins, in "Label: value" or "*Label:*
// value".
std::pair<size_t, size_t> ColonOf(std::string_view line) {
  constexpr size_t kLongestLabel = 36;
  const std::string_view start = line.substr(0, kLongestLabel);
  const size_t narrow = start.find(':');
  const size_t wide = start.find("：");
  return narrow <= wide ? std::pair(narrow, narrow + 1)
                        : std::pair(wide, wide + 3);
}

using Labels = absl::flat_hash_map<std::string, Field>;  // In lower case.

Labels KnownLabels() {
  Labels labels;
  const auto add = [&](const Phrases& phrases, Field field) {
    phrases.ForEach(
        [&](std::string_view label) { labels[Lower(label)] = field; });
  };
  add(kFromFields, Field::kFrom);
  add(kSubjectFields, Field::kSubject);
  add(kOtherFields, Field::kOther);
  return labels;
}

}  // namespace

Field FieldOf(std::string_view line) {
  const size_t colon = ColonOf(line).first;
  if (colon == kNone) return Field::kNone;
  const std::string_view label = Strip(line.substr(0, colon), U"*");
  static const Labels& known = *new Labels(KnownLabels());
  if (const auto found = known.find(Lower(label)); found != known.end())
    return found->second;
  const bool worded = AllOf(label, [](char32_t code) {
    return IsLetter(code) || IsAnyOf(code, U" -");
  });
  return worded && std::ranges::count(label, ' ') <= 2 &&
                 !IsLower(CharacterAt(label, 0).code)
             ? Field::kUnknown
             : Field::kNone;
}

std::string_view FieldValue(std::string_view line) {
  return Strip(line.substr(ColonOf(line).second), U"*");
}

bool IntroducesMessage(std::string_view line) {
  if (!line.starts_with("--") && !line.starts_with("*--") &&
      !(line.ends_with(':') && line.size() < 80))
    return false;
  const std::string_view words = Strip(line, U"-*");
  return kIntroductions.Any(
      [&](auto start) { return StartsWithIgnoreCase(words, start); });
}

std::string_view BareSubject(std::string_view subject) {
  while (true) {
    subject = Trim(subject);
    const auto [colon, value] = ColonOf(subject);
    const size_t close = subject.substr(0, 40).find("] ");
    if (colon != kNone && kReplyPrefixes.Has(Trim(subject.substr(0, colon)))) {
      subject.remove_prefix(value);
    } else if (subject.starts_with('[') && close != kNone) {
      subject.remove_prefix(close + 1);
    } else {
      return subject;
    }
  }
}

}  // namespace pith
