#include "engine/train/example.h"

#include <algorithm>

#include "engine/rouge/answers.h"
#include "engine/status.h"
#include "engine/text/characters.h"
#include "engine/text/passage.h"
#include "engine/train/labels.h"

namespace pith {
namespace {

bool Holds(std::string_view text, std::span<const std::string_view> parts) {
  return rouge::AnswersKept(text, parts, {}) > 0;
}

// People and Pith may end sentences at different places, so a sentence of some
// length that lies within a passage counts too.
std::vector<uint32_t> LabelAnswers(const Document& document,
                                   std::span<const std::string_view> passages) {
  constexpr uint32_t kLeastTokens = 4;
  std::vector<uint32_t> labels;
  for (uint32_t i = 0; i < document.sentences.size(); ++i) {
    const Sentence& sentence = document.sentences[i];
    const auto has_it = [&](std::string_view passage) {
      return sentence.token_count >= kLeastTokens &&
             passage.size() > sentence.prose.size() &&
             Holds(passage, {&sentence.prose, 1});
    };
    if (Holds(sentence.prose, passages) ||
        std::ranges::any_of(passages, has_it)) {
      labels.push_back(i);
    }
  }
  return labels;
}

// Keeps so many bytes of the texts, up to a space. False if they have no more.
bool Shorten(size_t bytes, std::vector<Text>& texts) {
  for (size_t n = 0; n < texts.size(); ++n) {
    std::string_view& text = texts[n].text;
    if (text.size() > bytes) {
      const size_t space = text.find_last_of(" \n", bytes);
      text = text.substr(
          0, space != text.npos ? space : ValidPrefix(text.substr(0, bytes)));
      texts.resize(n + 1);
      return true;
    }
    bytes -= text.size();
  }
  return false;
}

// The start of a very long case stands for it, which bounds the memory of a
// step of training. The passages of the extract that are cut off go too.
absl::StatusOr<Document> AnalyzeStart(Input& input, const TextLimits& limits,
                                      std::vector<std::string>& extract) {
  constexpr size_t kMostBytes = 1 << 20, kMostSentences = 10'000;
  const auto is_cut_off = [&](const std::string& passage) {
    return std::ranges::none_of(input.texts, [&](const Text& text) {
      return text.text.find(passage) != text.text.npos;
    });
  };
  for (size_t bytes = kMostBytes;; bytes /= 2) {
    if (Shorten(bytes, input.texts)) std::erase_if(extract, is_cut_off);
    PITH_ASSIGN_OR_RETURN(Document document, Analyze(input, limits));
    if (document.sentences.size() <= kMostSentences) return document;
  }
}

}  // namespace

absl::Status Label(Marks marks, const TextLimits& limits, Example& example) {
  PITH_ASSIGN_OR_RETURN(const Document document,
                        AnalyzeStart(example.input, limits, marks.extract));
  example.sentences = document.sentences.size();
  example.kind = !marks.evidence.empty()  ? Example::kEvidence
                 : !marks.answers.empty() ? Example::kAnswers
                 : !marks.extract.empty() ? Example::kExtract
                                          : Example::kOracle;
  if (example.is_question()) {
    if (document.query.empty()) {
      return absl::InvalidArgumentError(
          "it has answers but no query; add the question that they answer");
    }
    example.labels = LabelAnswers(
        document, marks.evidence.empty() ? marks.answers : marks.evidence);
  } else if (example.sentences > 0 || !marks.extract.empty()) {
    PITH_ASSIGN_OR_RETURN(
        example.labels, LabelSentences(document, marks.extract,
                                       {Budget::kWords, 1.0 * example.words}));
  }
  return absl::OkStatus();
}

Document Reanalyze(const Input& input) {
  constexpr size_t kAny = UINT32_MAX;
  return Analyze(input, {kAny, kAny, kAny, kAny, kAny}).value();
}

}  // namespace pith
