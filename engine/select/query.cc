#include "engine/select/query.h"

#include <algorithm>
#include <cmath>
#include <numeric>
#include <string>
#include <string_view>
#include <utility>

#include "engine/ratios.h"
#include "engine/text/words/content.h"

namespace pith {
namespace {

// The words with which people ask, as in "Describe what was said about...".
bool IsInstruction(std::string_view word) {
  constexpr std::string_view kStarts[] = {
      "describ", "detail",   "discuss", "explain", "identif",
      "includ",  "informat", "mention", "opinion", "regarding",
      "said",    "summar",   "talk",    "think",   "thought"};
  return word == "say" || std::ranges::any_of(kStarts, [&](auto start) {
           return word.starts_with(start);
         });
}

// Calls visit(sentence, term) once for each term of each sentence.
void ForEachUse(const Document& document, auto visit) {
  std::vector<uint32_t> last_use(document.terms.size(), ~0u);
  for (uint32_t i = 0; i < document.sentences.size(); ++i) {
    for (const Token& token : document.TokensOf(document.sentences[i])) {
      if (std::exchange(last_use[token.term], i) != i) visit(i, token.term);
    }
  }
}

// By term: BM25's inverse frequency for those that the query is about, else 0.
std::vector<float> WeighTerms(const Document& document) {
  // Finding a word's spelling takes a pass over the text.
  constexpr size_t kMostExamined = 64;
  std::vector<Token> subject, instructions;
  for (const Token& token : document.query) {
    if (!IsContent(token)) continue;
    const bool instructs =
        subject.size() + instructions.size() < kMostExamined &&
        IsInstruction(Spelling(document, token.term));
    (instructs ? instructions : subject).push_back(token);
  }
  std::vector<uint32_t> holders(document.terms.size());
  ForEachUse(document, [&](uint32_t, TermId term) { ++holders[term]; });
  std::vector<float> weights(document.terms.size());
  for (const Token& token : subject.empty() ? instructions : subject) {
    weights[token.term] = std::log((document.sentences.size() + 1) /
                                   (holders[token.term] + 0.5f));
  }
  return weights;
}

// The mean of the matches around each sentence in its own source, the nearer
// counting more. It finds the stretch of a meeting that is on the subject.
std::vector<float> Smooth(const Document& document,
                          std::span<const float> matches) {
  constexpr float kDecay = 0.98f;
  constexpr float kUnmatched =
      30;  // Sentences assumed, so that short texts stay modest.
  constexpr float kFloor = 1e-20f;  // Keeps clear of denormals.
  std::vector<float> means(matches.size()), counts(matches.size());
  for (const Source& source : document.sources) {
    const size_t begin = source.first_sentence,
                 end = begin + source.sentence_count;
    float sum = 0, count = 0;
    for (size_t i = begin; i < end; ++i) {
      means[i] = sum = sum * kDecay + matches[i] + kFloor;
      counts[i] = count = count * kDecay + 1;
    }
    sum = count = 0;
    for (size_t i = end; i-- > begin;) {
      means[i] = (means[i] + sum) / (counts[i] + count + kUnmatched);
      sum = (sum + matches[i] + kFloor) * kDecay;
      count = (count + 1) * kDecay;
    }
  }
  return means;
}

bool NamesSpeaker(const Document& document, std::span<const float> weights,
                  uint32_t sentence) {
  const std::span name = SpeakerOf(document, sentence);
  return std::ranges::any_of(name, IsContent) &&
         std::ranges::all_of(name, [&](const Token& token) {
           return !IsContent(token) || weights[token.term] > 0;
         });
}

}  // namespace

std::vector<float> QueryEvidence(const Document& document) {
  if (document.query.empty()) return {};
  const size_t count = document.sentences.size();
  const std::vector<float> weights = WeighTerms(document);
  std::vector<float> matches(count);
  ForEachUse(document,
             [&](uint32_t i, TermId term) { matches[i] += weights[term]; });
  const std::vector<float> nearby = Smooth(document, matches);
  const float best_match = std::ranges::max(matches);
  const float best_nearby = best_match > 0 ? std::ranges::max(nearby) : 0;

  // A long query matches nearly every sentence, and then says little of any.
  const float selectivity =
      std::pow((std::ranges::count(matches, 0) + 1.0f) / (count + 1), 1.25f);
  const float for_match = selectivity * 3.5f;
  // Among several texts, it would only favour one whole text over the rest.
  const float for_nearby =
      selectivity * (document.sources.size() == 1 ? 5.5f : 2);
  constexpr float kForSpeaker = 1.5f;
  // Whoever gives bare keywords expects the sentences that have them all.
  const float for_whole =
      std::ranges::all_of(document.query, IsContent) ? 4 : 0;
  const float whole = std::accumulate(weights.begin(), weights.end(), 0.0f);
  std::vector<float> evidence(count);
  for (uint32_t i = 0; i < count; ++i) {
    const float answered = Share(matches[i], whole);
    evidence[i] = for_match * Share(matches[i], best_match) +
                  for_nearby * Share(nearby[i], best_nearby) +
                  for_whole * answered * answered * answered +
                  kForSpeaker * NamesSpeaker(document, weights, i);
  }
  if (std::ranges::max(evidence) == 0) evidence.clear();
  return evidence;
}

}  // namespace pith
