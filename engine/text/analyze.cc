#include "engine/text/analyze.h"

#include <algorithm>
#include <memory>
#include <utility>

#include <absl/container/flat_hash_map.h>

#include "engine/status.h"
#include "engine/text/characters.h"
#include "engine/text/check_input.h"
#include "engine/text/details.h"
#include "engine/text/formats/prose.h"
#include "engine/text/formats/read.h"
#include "engine/text/formats/transcript/find_speakers.h"
#include "engine/text/sentences/marks.h"
#include "engine/text/sentences/prefixes.h"
#include "engine/text/sentences/sentence_end.h"
#include "engine/text/sentences/stopless.h"
#include "engine/text/words/language.h"
#include "engine/text/words/tokenizer.h"
#include "engine/text/words/words.h"

namespace pith {
namespace {

// Under a query these can be chosen too, each whole.
bool CanAnswer(const Block& block) {
  return block.kind == BlockKind::kTableHeader ||
         block.kind == BlockKind::kTableRow || block.kind == BlockKind::kCode;
}

// A form or a report may have a whole paragraph in a table's last cell.
void TakeParagraphFromRow(const Prose& prose, Block& row) {
  constexpr size_t kLeastBytes = 160;
  const std::string_view text = prose.TextOf(row);
  const std::string_view cell = Trim(text.substr(text.rfind('|') + 1));
  if (cell.size() < kLeastBytes || !HasFinalStop(cell) ||
      IsLower(FirstLetter(cell)))
    return;
  row.begin = row.end - cell.size();
  row.kind = BlockKind::kParagraph;
}

// Leaves out blocks without a word. Where no prose is left, takes whatever the
// text has: its blocks with words, or else all of them.
void ChooseBlocks(bool has_query, Prose& prose) {
  bool has_prose = false;
  bool has_words = false;
  for (Block& block : prose.blocks()) {
    if (!HasWord(prose.TextOf(block))) {
      block.kind = BlockKind::kOther;
      continue;
    }
    has_words = true;
    if (block.kind == BlockKind::kTableRow && !has_query)
      TakeParagraphFromRow(prose, block);
    has_prose |= block.IsProse() || (has_query && CanAnswer(block));
  }
  if (has_prose) return;
  for (Block& block : prose.blocks()) {
    if (!has_words || HasWord(prose.TextOf(block))) {
      block.kind = BlockKind::kParagraph;
    }
  }
}

std::string_view LeadingHeading(const Prose& prose) {
  const auto first = std::ranges::find_if(prose.blocks(), [](Block block) {
    return block.kind != BlockKind::kOther;
  });
  return first != prose.blocks().end() && first->kind == BlockKind::kHeading
             ? prose.TextOf(*first)
             : "";
}

// Adds one source's sentences to a document, as yet without their tokens.
class Splitter {
 public:
  Splitter(const Language& language, const TextLimits& limits,
           Document& document, Details& details)
      : language_(language),
        limits_(limits),
        document_(document),
        details_(details),
        first_sentence_(document.sentences.size()) {}

  absl::Status Split(std::string_view source, const Prose& prose,
                     bool has_query) {
    for (const Block& block : prose.blocks()) {
      if (block.kind == BlockKind::kHeading) {
        StartSection(prose.TextOf(block), block.level);
      }
      if (!block.IsProse() && !(has_query && CanAnswer(block))) continue;
      const std::string_view text = prose.TextOf(block);
      SetSpeaker(prose.CueOf(text).speaker);
      flags_ |= kStartsParagraph;
      kind_ = block.kind;
      block.IsProse() ? SplitBlock(text) : Add(text);
      if (Full()) return TooManySentences(limits_);
    }
    document_.sources.push_back({.text = source,
                                 .first_sentence = first_sentence_,
                                 .sentence_count = Count() - first_sentence_});
    return absl::OkStatus();
  }

 private:
  uint32_t Count() const { return document_.sentences.size(); }
  bool Full() const { return Count() > limits_.max_sentences; }

  void StartSection(std::string_view heading, uint8_t level) {
    flags_ |= kFollowsHeading;
    std::vector<Section>& sections = document_.sections;
    uint32_t parent = section_;
    while (parent != 0 && sections[parent].level >= level) {
      parent = sections[parent].parent;
    }
    section_ = sections.size();
    sections.push_back({.heading = heading, .parent = parent, .level = level});
  }

  void SetSpeaker(const std::string& name) {
    speaker_ = 0;
    if (name.empty()) return;
    const auto [entry, is_new] =
        speakers_.try_emplace(name, details_.speakers.size());
    speaker_ = entry->second;
    if (is_new) details_.speakers.push_back({name, MeasureLine(name + ": ")});
  }

  void SplitBlock(std::string_view text) {
    while (!text.empty() && !Full()) {
      if (Count() - first_sentence_ < 3) {
        if (const size_t size = DatelineSize(text); size > 0) {
          details_.datelines[Count()] = Take(text, size).data();
        }
      }
      std::string_view sentence =
          Take(text, FirstSentenceSize(text, language_));
      if (!IsRunOn(sentence)) {
        Add(sentence);
        continue;
      }
      while (!sentence.empty() && !Full()) {
        Add(Take(sentence, FirstPieceSize(sentence, language_)));
      }
    }
  }

  // Removes the start of a text and the white space after it.
  static std::string_view Take(std::string_view& text, size_t size) {
    const std::string_view start = text.substr(0, size);
    text.remove_prefix(SkipWhile(text, size, IsSpace));
    return start;
  }

  void Add(std::string_view prose) {
    if (speaker_ != 0) {
      details_.speaker_of.resize(Count());
      details_.speaker_of.push_back(speaker_);
    }
    const Length prefix = details_.speakers[speaker_].prefix;
    document_.sentences.push_back(
        {.prose = prose,
         .source = static_cast<uint32_t>(document_.sources.size()),
         .section = section_,
         .words = prefix.words,
         .characters = prefix.characters,
         .flags = std::exchange(flags_, 0),
         .kind = kind_});
  }

  const Language& language_;
  const TextLimits& limits_;
  Document& document_;
  Details& details_;
  uint32_t first_sentence_;
  uint16_t flags_ = 0;  // Of the next sentence.
  BlockKind kind_ = BlockKind::kParagraph;
  uint32_t section_ = 0;
  uint32_t speaker_ = 0;
  absl::flat_hash_map<std::string_view, uint32_t> speakers_;
};

void Tokenize(const Input& input, const Language& language, Document& document,
              Details& details) {
  Tokenizer tokenizer(language, document, details);
  tokenizer.CompleteSentences();
  for (size_t i = 0; i < input.texts.size(); ++i) {
    const std::string_view title = input.texts[i].title;
    Source& source = document.sources[i];
    source.title_text =
        title.empty() ? LeadingHeading(details.prose[i]) : title;
    source.title = tokenizer.TokensOf(source.title_text);
  }
  for (Section& section : document.sections) {
    section.tokens = tokenizer.TokensOf(section.heading);
  }
  for (Speaker& speaker : details.speakers) {
    speaker.tokens = tokenizer.TokensOf(speaker.name);
  }
  document.query = tokenizer.TokensOf(input.query);
  for (const std::string_view reference : input.references) {
    document.references.push_back(tokenizer.TokensOf(reference));
  }
}

std::string_view FirstWord(const Document& document, TermId term) {
  const auto& further = document.details->further_words;
  const size_t from_end = document.terms.size() - term;
  if (from_end <= further.size()) return further[further.size() - from_end];
  const size_t token = std::ranges::find(document.tokens, term, &Token::term) -
                       document.tokens.begin();
  const Sentence& sentence = *std::prev(std::ranges::upper_bound(
      document.sentences, token, {}, &Sentence::first_token));
  return WordsOf(sentence.prose)[token - sentence.first_token];
}

}  // namespace

absl::StatusOr<Document> Analyze(const Input& input, const TextLimits& limits) {
  PITH_RETURN_IF_ERROR(CheckInput(input, limits));
  Document document;
  if (!input.language.empty()) {
    PITH_ASSIGN_OR_RETURN(document.language, LanguageCode(input.language));
  }
  const auto details = std::make_shared<Details>();
  document.details = details;
  details->prose.reserve(input.texts.size());
  const bool has_query = HasWord(input.query);
  size_t bytes = 0;
  for (const Text& text : input.texts) {
    PITH_ASSIGN_OR_RETURN(Prose prose, Read(text, limits));
    ChooseBlocks(has_query, prose);
    if (prose.cues().empty()) FindSpeakers(prose);
    bytes += prose.text().size();
    details->prose.push_back(std::move(prose));
  }
  if (document.language.empty()) {
    document.language = IdentifyLanguage(details->prose);
  }
  const Language& language = LanguageOf(document.language);
  document.sentences.reserve(bytes / 80 + 4);
  for (size_t i = 0; i < input.texts.size(); ++i) {
    PITH_RETURN_IF_ERROR(
        Splitter(language, limits, document, *details)
            .Split(input.texts[i].text, details->prose[i], has_query));
  }
  Tokenize(input, language, document, *details);
  return document;
}

std::span<const Token> SpeakerOf(const Document& document, uint32_t sentence) {
  return document.details->SpeakerOf(sentence).tokens;
}

std::string Spelling(const Document& document, TermId term) {
  std::string lower;
  LowerCase(FirstWord(document, term), lower);
  return lower;
}

}  // namespace pith
