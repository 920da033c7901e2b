// A text, analysed once. Every method, the trainer and the oracle read this.
#pragma once

#include <cstdint>
#include <memory>
#include <span>
#include <string>
#include <string_view>
#include <vector>

namespace pith {

// An index into Document::terms. The sentences' terms come first, in order of
// first use, so a query or a reference never renumbers them.
using TermId = uint32_t;

// What is known of a word: a maximal run of letters, digits and marks.
enum WordFlag : uint16_t {
  kFunctionWord = 1 << 0,     // On the short stop list (the neural model's).
  kStopWord = 1 << 1,         // On the long stop list (the papers').
  kNumber = 1 << 2,           // Starts with a digit.
  kCapitalized = 1 << 3,      // Starts with a capital.
  kAfterPause = 1 << 4,       // One of , ; : ( ) " parts it from the last word.
  kSpeakerOrHearer = 1 << 5,  // i me my you your
  kSpeakers = 1 << 6,         // we our us
  kThirdPerson = 1 << 7,      // he him his she her they them their
  kFiller = 1 << 8,           // um uh er mm
  kPronoun = 1 << 9,          // May point back: he it this such
  kConnective = 1 << 10,      // but so however
};

// One occurrence of a word.
struct Token {
  TermId term;
  uint16_t flags;  // WordFlag
};

// A stem, shared by all the words that reduce to it.
struct Term {
  // Of the stem. Models index their tables by it, so it must never change.
  uint32_t hash;
  uint16_t vector;  // Its row of the word vectors, or 0 if it has none.
  uint8_t length;   // Bytes of the stem, at most 255.
};

enum SentenceFlag : uint16_t {
  kStartsParagraph = 1 << 0,
  kFollowsHeading = 1 << 1,
  kRepeat = 1 << 2,  // An earlier sentence has the same words, in any case.
  kHasDoubleQuote = 1 << 3,
  kHasBracket = 1 << 4,  // An opening one.
  kHasColon = 1 << 5,    // Or a semicolon.
  kQuestion = 1 << 6,
  kNoFinalStop = 1 << 7,  // Closing quotes, brackets and footnote marks aside.
  kLowerCaseStart = 1 << 8,
  // Its quotes or parentheses are unmatched, or it lies inside a quotation
  // that an earlier sentence of the paragraph opened.
  kOpenQuote = 1 << 9,
  kMostlySymbols = 1 << 10,  // Under 70% letters and digits, spaces aside.
  kPronounOpener = 1 << 11,
  kConnectiveOpener = 1 << 12,
};

// What a reader found a block of text to be. Only prose is split into
// sentences, unless the text has nothing else.
enum class BlockKind : uint8_t {
  kParagraph,
  kListItem,  // Without its bullet or number.
  kHeading,
  kCaption,
  kFootnote,
  kReference,    // An entry in a list of works cited.
  kTableHeader,  // The row that names the columns of the rows after it.
  kTableRow,     // One row, with its cells parted by " | ".
  kCode,         // One whole block, with its lines and indents.
  kOther,        // Navigation, running heads and other furniture.
};

constexpr bool IsProse(BlockKind kind) { return kind <= BlockKind::kListItem; }

// A heading, and the sentences under it.
struct Section {
  std::string_view heading;  // White space is not yet folded.
  std::vector<Token> tokens;
  uint32_t parent = 0;  // Index into Document::sections.
  uint8_t level = 0;    // From 1 for the top, or 0 if not known.
};

// A sentence, less its speaker's name and its dateline. See passage.h for the
// text that a reader gets. It has a token, unless its source has no word.
struct Sentence {
  std::string_view prose;  // Without markup; white space is not yet folded.
  uint32_t source;         // Index into Document::sources.
  uint32_t section;        // Index into Document::sections.
  uint32_t first_token;
  uint32_t token_count;
  // What it takes from a budget: the words and code points of its line in a
  // summary, the speaker's prefix included.
  uint32_t words;
  uint32_t characters;
  uint16_t flags;  // SentenceFlag
  BlockKind kind;
};

// One of the texts that are summarized together.
struct Source {
  std::string_view text;  // As it was sent.
  uint32_t first_sentence;
  uint32_t sentence_count;
  std::vector<Token> title;     // The one given, or else its leading heading.
  std::string_view title_text;  // White space is not yet folded.
};

struct Details;

// Views the input, which must outlive it.
struct Document {
  std::span<const Token> TokensOf(const Sentence& sentence) const {
    return {tokens.data() + sentence.first_token, sentence.token_count};
  }

  std::string language;  // ISO 639-1: the one asked for, or the one found.
  std::vector<Source> sources;
  // The first has no heading, and holds what stands before any.
  std::vector<Section> sections = {{}};
  std::vector<Sentence> sentences;  // In source order.
  std::vector<Token> tokens;        // Of the sentences, end to end.
  std::vector<Term> terms;
  std::vector<Token> query;
  std::vector<std::vector<Token>> references;
  std::shared_ptr<const Details> details;  // For the functions below.
};

// The name of the sentence's speaker, which is empty outside transcripts and
// mail.
std::span<const Token> SpeakerOf(const Document& document, uint32_t sentence);

// A word of the text that has this stem, in lower case, for a person to read.
std::string Spelling(const Document& document, TermId term);

}  // namespace pith
