#include "engine/select/asides.h"

#include <algorithm>
#include <string_view>

#include "engine/text/formats/apparatus.h"
#include "engine/text/phrases.h"

namespace pith {
namespace {

// Beside those of a list of references.
constexpr Phrases kHeadings(
    "about the author|about the authors|acknowledgement|acknowledgements|"
    "acknowledgment|acknowledgments|author contributions|authors|citation|"
    "competing interests|conflict of interest|conflicts of interest|contents|"
    "copyright|copyright notice|credits|data availability|defined terms|"
    "definitions|definitions and interpretation|disclaimer|external links|"
    "footnotes|forward-looking statements|further reading|glossary|index|"
    "legal notice|licence|license|notices|see also|table of contents|"
    "trademarks|"
    // German, French, Spanish, Portuguese and Italian.
    "danksagung|einzelnachweise|inhaltsverzeichnis|siehe auch|weblinks|"
    "liens externes|notes et références|remerciements|voir aussi|"
    "agradecimientos|enlaces externos|véase también|agradecimentos|"
    "collegamenti esterni|ringraziamenti");

constexpr Phrases kDefiningVerbs(
    "has the meaning|have the meaning|is defined|mean|means|refer to|"
    "refers to|shall have the meaning|shall mean|will mean");

constexpr Phrases kCourtesies(
    "can everyone hear|can everyone see|can you hear|can you see my|"
    "do not hesitate|don't hesitate|feel free to|good afternoon, everyone|"
    "good morning, everyone|good to see|have a good|have a great|have a nice|"
    "hope this|hope you|how are you|i hope this|i hope you|i look forward|"
    "if you have any questions|let me know if|looking forward|many thanks|"
    "nice to meet|nice to see|please do not hesitate|please feel free|"
    "please let me know if|sorry for the delay|sorry for the late|thank you|"
    "thanks");

bool IsAsideHeading(std::string_view heading) {
  if (heading.substr(1).starts_with(". ")) heading.remove_prefix(1);  // "A. "
  heading.remove_prefix(
      std::min(heading.find_first_not_of("0123456789. "), heading.size()));
  heading = heading.substr(0, heading.find_last_not_of(".:") + 1);
  return kHeadings.Has(heading) || IsReferencesHeading(heading);
}

bool HasAsideHeading(const Document& document, const Sentence& sentence) {
  const Section& section = document.sections[sentence.section];
  if (sentence.section == 0) return false;
  // A text's own title may be "Glossary".
  const auto counts = [&](const Section& above) {
    return !above.heading.empty() &&
           above.heading.data() !=
               document.sources[sentence.source].title_text.data() &&
           IsAsideHeading(above.heading);
  };
  return counts(section) || counts(document.sections[section.parent]);
}

// As in: "Site" means the place where...
bool IsDefinition(const Sentence& sentence) {
  constexpr size_t kReach = 100;
  if (!(sentence.flags & kHasDoubleQuote)) return false;
  const std::string_view start = sentence.prose.substr(0, kReach);
  for (const std::string_view quote : {"\" ", "” "}) {
    const size_t end = start.find(quote);
    if (end != start.npos &&
        kDefiningVerbs.AnyOpens(sentence.prose.substr(end + quote.size()))) {
      return true;
    }
  }
  return false;
}

// One that is long, or has a figure, says something more.
bool IsCourtesy(const Document& document, const Sentence& sentence) {
  constexpr uint32_t kMostWords = 16;
  const auto is_number = [](const Token& token) {
    return token.flags & kNumber;
  };
  return sentence.token_count <= kMostWords &&
         kCourtesies.AnyOpens(sentence.prose) &&
         !StartsWithIgnoreCase(sentence.prose, "thanks to ") &&
         std::ranges::none_of(document.TokensOf(sentence), is_number);
}

}  // namespace

bool IsAside(const Document& document, uint32_t sentence) {
  const Sentence& subject = document.sentences[sentence];
  return HasAsideHeading(document, subject) || IsDefinition(subject) ||
         IsCourtesy(document, subject);
}

}  // namespace pith
