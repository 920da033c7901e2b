#include "engine/text/formats/mail/trimmings.h"

#include <algorithm>
#include <string>

#include "engine/text/affixes.h"
#include "engine/text/characters.h"
#include "engine/text/phrases.h"
#include "engine/text/sentences/marks.h"
#include "engine/text/sentences/prefixes.h"
#include "engine/text/words/words.h"

namespace pith {
namespace {

constexpr size_t kNone = std::string_view::npos;
constexpr size_t kLongestSignature = 20;  // Lines.

constexpr Phrases kGreetings(
    "hi|hello|hey|dear|greetings|good morning|good afternoon|good evening|"
    "hallo|liebe|lieber|sehr geehrte|sehr geehrter|guten tag|bonjour|salut|"
    "hola|estimado|estimada|ciao|hej|hei|beste|olá|здравствуйте|привет|moin|"
    "buenos días|buenas tardes|buongiorno|gentile|prezado|prezada|bom dia|"
    "boa tarde|dzień dobry|cześć|dobrý den|добрый день|уважаемый|уважаемая");

constexpr Phrases kAudiences(
    "all|team|everyone|everybody|folks|guys|there|list|colleagues|friends|"
    "again|and|both|sir|devs|zusammen|und|à|tous|a|todos");

constexpr Phrases kSignOffs(
    "regards|best regards|kind regards|warm regards|with regards|"
    "with best regards|with kind regards|thanks and regards|thanks & regards|"
    "best|best wishes|all the best|cheers|thanks|thank you|many thanks|"
    "thanks again|thanks in advance|thanks a lot|thx|br|sincerely|yours|"
    "yours sincerely|sincerely yours|yours faithfully|yours truly|"
    "respectfully|take care|hth|mit freundlichen grüßen|freundliche grüße|"
    "viele grüße|beste grüße|liebe grüße|gruß|cordialement|bien cordialement|"
    "bien à vous|merci|saludos|un saludo|atentamente|gracias|cordiali saluti|"
    "saluti|atenciosamente|met vriendelijke groet|groeten|"
    "med vänliga hälsningar|med vennlig hilsen|med venlig hilsen|mvh|"
    "pozdrawiam|с уважением|mit freundlichen grüssen|freundliche grüsse|mfg|"
    "vg|lg|saludos cordiales|obrigado|obrigada|grazie|"
    "met vriendelijke groeten|s pozdravem|z poważaniem");

// Each starts a line that a program added.
constexpr Phrases kStampedLines(
    "Sent from my i|Sent from my Android|Sent from my phone|"
    "Sent from my mobile|Sent from my Samsung|Sent from my BlackBerry|"
    "Sent from Mail for|Sent from Outlook|Sent from Yahoo|Sent with Proton|"
    "Get Outlook for|Von meinem iPhone|Envoyé de mon|Enviado desde mi|"
    "Signed-off-by:|Reviewed-by:|Acked-by:|Tested-by:|Reported-by:|"
    "Co-authored-by:|-----BEGIN PGP SIGNED|Hash: SHA|"
    "View this email in your browser|<snip|Sent from my Galaxy|"
    "Sent from my cell|Sent from my Windows|Sent from Windows Mail|"
    "Sent from Gmail|Envoyé depuis mon|Inviato da i|Enviado do meu|"
    "Verstuurd vanaf mijn|Skickat från min|Sendt fra min|Отправлено с i|"
    "发自我的|從我的 i|iPhoneから送信");

// Each starts a line in brackets that stands for something else.
constexpr Phrases kPlaceholders(
    "[cid:|[image:|[Image:|[snip|[...]|[[alternative HTML");

// Each starts a line after which nothing is the author's.
constexpr Phrases kLastLines(
    "-------------- next part|-----BEGIN PGP SIGNATURE");

// A disclaimer speaks of the mail itself, and in lawyers' words.
constexpr Phrases kSelfReferences(
    "this e-mail|this email|this message|this communication|"
    "this transmission|this electronic|this mail|diese e-mail|"
    "diese nachricht|ce message|ce courriel|este mensaje|este correo|"
    "esta mensagem|questo messaggio|questa comunicazione|questa e-mail|"
    "dit bericht|external email|external e-mail|external sender");

constexpr Phrases kLegalWords(
    "confiden|privileged|intended recipient|intended solely|intended only|"
    "addressee|in error|notify the sender|unauthori|prohibited|viruses|"
    "liability|originated from outside|do not click|vertraulich|irrtümlich|"
    "nicht gestattet|par erreur|destinatair|destinatari|por error|riservat|"
    "per errore|vertrouwelijk|geadresseerde|open attachments|"
    "opening attachments|clicking links");

// Each by itself makes a footer of a paragraph near the end.
constexpr Phrases kFooterPhrases(
    "you received this message because|you received this email because|"
    "you are receiving this because|you are receiving this email because|"
    "to unsubscribe|unsubscribe from this|/listinfo/|/mailman3/|"
    "to view this discussion|for additional commands|"
    "consider the environment before printing|has been checked for viruses|"
    "reply to this email directly|to respond, reply to this email");

// Each makes a program's warning of a paragraph anywhere.
constexpr Phrases kWarnings(
    "often get email from|erhalten nicht häufig e-mails von");

// Without the marks at either end.
std::string_view Bare(std::string_view text) {
  return TrimWhile(text, [](char32_t code) { return !IsWordCharacter(code); });
}

void Mark(std::span<MailLine> lines, BlockKind kind) {
  for (MailLine& line : lines) line.kind = kind;
}

// "Hi Ann,", "Dear all", "Ann,"; but not "Hi, it broke."
bool IsGreeting(const MailLine& line, const MailLine& next) {
  constexpr size_t kLongest = 60;
  if (line.text.size() > kLongest) return false;
  const std::string_view bare = Bare(line.text);
  const std::string lower = Lower(bare);
  const std::string_view greeting = kGreetings.Find([&](auto start) {
    return lower.starts_with(start) &&
           !IsWordCharacter(CharacterAt(lower, start.size()).code);
  });
  if (!greeting.empty() && lower.size() == bare.size()) {
    const auto words = WordsOf(bare.substr(greeting.size()));
    return words.size() <= 4 && std::ranges::all_of(words, [&](auto word) {
             return IsUpper(CharacterAt(word, 0).code) ||
                    kAudiences.Has(word) ||
                    (words.size() == 1 && line.text.ends_with(','));
           });
  }
  return line.text.ends_with(',') && next.after_blank && IsName(bare, 2) &&
         !Phrases("yes|no|ok|agreed|approved|sorry").Has(lower);
}

// A name, a title, an address or a number; and no sentence.
bool IsContactLine(std::string_view line) {
  constexpr size_t kLongest = 160;
  if (line.size() > kLongest || StartsWithIgnoreCase(line, "P.S") ||
      line.starts_with("PS") || line.ends_with('?') ||
      (line.starts_with('[') && IsAsciiDigit(CharacterAt(line, 1).code))) {
    return false;
  }
  size_t words = 0;
  size_t small = 0;
  for (size_t at = 0; at < line.size(); at = SkipWhile(line, at, IsSpace)) {
    const size_t end =
        SkipWhile(line, at, [](char32_t code) { return !IsSpace(code); });
    const std::string_view word = Bare(line.substr(at, end - at));
    ++words;
    small += !word.empty() && AllOf(word, IsLower);
    at = end;
  }
  return HasFinalStop(line) ? small == 0 && !IsPlainStop(FinalMark(line))
                            : small <= 1 || (small <= 3 && small * 3 <= words);
}

// "Ann", "- Ann" or "Ann Lund", under a mail by Ann Lund.
bool IsOwnName(std::string_view line, std::string_view author) {
  if (line.size() > 60 || line.ends_with(',') || line.ends_with(':'))
    return false;
  const auto words = WordsOf(line);
  const auto names = WordsOf(author);
  const auto in_name = [&](std::string_view word) {
    return word.size() > 1 && std::ranges::any_of(names, [&](auto name) {
             return EqualsIgnoreCase(word, name);
           });
  };
  const size_t known = std::ranges::count_if(words, in_name);
  return !words.empty() && in_name(words[0]) &&
         (known == words.size() || (known >= 2 && IsContactLine(line)));
}

// "Best regards," or "Thanks, Ann"
bool IsSignOff(std::string_view line, std::string_view author) {
  if (line.size() > 60) return false;
  const std::string_view bare = Bare(line);
  const size_t comma = bare.find(',');
  return kSignOffs.Has(Lower(bare.substr(0, comma))) &&
         (comma == kNone || IsOwnName(bare.substr(comma + 1), author));
}

void MarkSignature(std::span<MailLine> lines, std::string_view author) {
  const auto is_content = [](const MailLine& line) {
    return line.kind != BlockKind::kOther;
  };
  while (!lines.empty() && !is_content(lines.back()))
    lines = lines.first(lines.size() - 1);
  // A mail that says "Thanks!" and nothing else keeps it.
  const size_t first = std::ranges::find_if(lines, is_content) - lines.begin();
  for (size_t i = lines.size() - std::min(lines.size(), kLongestSignature);
       i < lines.size(); ++i) {
    const std::string_view text = lines[i].text;
    // Two dashes after a full line may be a dash that wrapped.
    if (text == "--" &&
        (i == 0 || lines[i].after_blank || lines[i - 1].text.size() < 50 ||
         HasFinalStop(lines[i - 1].text))) {
      return Mark(lines.subspan(i), BlockKind::kOther);
    }
    if (i <= first) continue;
    const bool apart = lines[i].after_blank ||
                       HasFinalStop(lines[i - 1].text) ||
                       !is_content(lines[i - 1]);
    if (!apart || !(IsSignOff(text, author) || IsOwnName(text, author)))
      continue;
    size_t end = i + 1;
    while (end < lines.size() && IsContactLine(lines[end].text)) ++end;
    // A name that a sentence follows is a heading or its subject.
    if (end == lines.size() || end > i + 1 || lines[end].after_blank) {
      Mark(lines.subspan(i, end - i), BlockKind::kOther);
    }
  }
}

void MarkNotices(std::span<MailLine> lines) {
  constexpr size_t kLongestNotice = 3000;
  std::string text;
  for (size_t begin = 0, end = 0; begin < lines.size(); begin = end) {
    text.clear();
    do {
      if (text.size() <= kLongestNotice)
        text.append(lines[end].text).append(" ");
      ++end;
      // A rule starts a footer as a blank line does.
    } while (end < lines.size() && !lines[end].after_blank &&
             HasWord(lines[end].text));
    if (text.size() > kLongestNotice) continue;
    const std::string lower = Lower(text);
    // A list may add its footer as a part of its own, which a rule opens.
    const bool footer = (begin > 0 || !HasWord(lines[0].text)) &&
                        end + kLongestSignature > lines.size() &&
                        kFooterPhrases.CountIn(lower) > 0 &&
                        lower.find('?') >= lower.find("http") &&
                        !lower.starts_with("i ");
    if (footer || kWarnings.CountIn(lower) > 0 ||
        (kSelfReferences.CountIn(lower) > 0 &&
         kLegalWords.CountIn(lower) >= 2)) {
      Mark(lines.subspan(begin, end - begin), BlockKind::kOther);
    }
  }
}

}  // namespace

void MarkTrimmings(std::span<MailLine> lines, std::string_view author) {
  for (size_t i = 0; i < lines.size(); ++i) {
    const std::string_view text = lines[i].text;
    const bool patch = text.starts_with("diff --git ") ||
                       (text.starts_with("--- ") && i + 1 < lines.size() &&
                        lines[i + 1].text.starts_with("+++ "));
    if (patch || kLastLines.AnyStarts(text)) {
      Mark(lines.subspan(i), patch ? BlockKind::kCode : BlockKind::kOther);
      lines = lines.first(i);
    } else if ((kPlaceholders.AnyStarts(text) && text.ends_with(']')) ||
               (kStampedLines.AnyStarts(
                    text.substr(text.starts_with("--S") ? 2 : 0)) &&
                CountWords(text) < 12)) {
      lines[i].kind = BlockKind::kOther;
    }
  }
  MarkNotices(lines);
  const auto first =
      std::ranges::find(lines, BlockKind::kParagraph, &MailLine::kind);
  if (first != lines.end() &&
      IsGreeting(*first, first + 1 == lines.end() ? MailLine{} : first[1])) {
    first->kind = BlockKind::kOther;
  }
  MarkSignature(lines, author);
}

}  // namespace pith
