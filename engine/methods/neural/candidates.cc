#include "engine/methods/neural/candidates.h"

#include <algorithm>
#include <cmath>
#include <map>
#include <utility>

#include "engine/ratios.h"
#include "engine/select/guards.h"
#include "engine/text/words/content.h"

namespace pith {
namespace {

bool AddsContent(const Document& document, const Gram& term) {
  const Sentence& sentence = document.sentences[term.sentence];
  return IsContent(document.tokens[term.token]) &&
         !ContinuesFigure(document.TokensOf(sentence),
                          term.token - sentence.first_token);
}

void LinkNeighbours(const Document& document, std::vector<Candidate>& all) {
  std::vector<uint32_t> index(document.sentences.size() + 1, Candidate::kNone);
  for (uint32_t n = 0; n < all.size(); ++n) index[all[n].sentence] = n;
  for (uint32_t n = 0; n < all.size(); ++n) {
    all[n].next = index[all[n].sentence + 1];
    if (all[n].next != Candidate::kNone) all[all[n].next].previous = n;
  }
}

}  // namespace

void ListCandidates(const Pool& pool, const GramValues& gram_values,
                    bool by_sentences, Coverage& coverage) {
  const Document& document = pool.profile.document;
  const Constants& constants = coverage.constants;
  std::vector<Candidate>& all = coverage.candidates;
  std::vector<uint32_t>& grams = coverage.grams;
  std::vector<float>& values = coverage.values;
  grams.resize(2 * (pool.tokens + pool.sentences.size()) + 1);
  values.resize(pool.terms.size() + pool.bigrams.size());
  coverage.is_content.resize(pool.terms.size());
  std::ranges::transform(
      gram_values.bigrams,
      std::ranges::copy(gram_values.terms, values.begin()).out,
      [&](float value) { return constants.bigram_worth * value; });
  for (const std::vector<float>* chances :
       {&gram_values.terms, &gram_values.bigrams}) {
    for (const float chance : *chances) {
      coverage.kept.push_back(constants.repeat_worth * chance);
    }
  }
  std::ranges::transform(
      pool.terms, coverage.is_content.begin(),
      [&](const Gram& term) { return AddsContent(document, term); });

  // Only a long summary has the room to visit each section.
  const float section_worth =
      document.sections.size() > 2
          ? constants.section_worth * Ramp(coverage.summary_words, 60, 180)
          : 0;
  const float posterior_power = by_sentences
                                    ? constants.posterior_power_by_sentences
                                    : constants.posterior_power_by_length;
  all.reserve(pool.sentences.size());
  std::vector<uint32_t> listed_in(values.size(), Candidate::kNone);
  // Each speaker and each section is a gram too, found by its address.
  std::map<const void*, uint32_t> others;
  uint32_t size = 0;
  for (const uint32_t i : pool.sentences) {
    const Sentence& sentence = document.sentences[i];
    const uint32_t first = sentence.first_token,
                   end = first + sentence.token_count;
    const auto list = [&](uint32_t gram) {
      grams[size] = gram;
      size += std::exchange(listed_in[gram], i) != i;
    };
    const float likelihood =
        Share(pool.posteriors[i], pool.posteriors[pool.sentences[0]]);
    Candidate candidate{
        .sentence = i,
        .words = static_cast<float>(sentence.words),
        .weight = Readability(document, i, by_sentences, constants) *
                  std::pow(likelihood, posterior_power),
        .dangling = Dangling(document, i, constants),
        .begin = size};
    for (uint32_t n = first; n < end; ++n) list(pool.TermAt(n));
    candidate.terms_end = size;
    for (uint32_t n = first + 1; n < end; ++n)
      list(pool.terms.size() + pool.BigramAt(n));
    const auto list_other = [&](const void* address, float value) {
      const auto [other, is_new] = others.try_emplace(address, values.size());
      if (is_new) values.push_back(value);
      grams[size++] = other->second;
    };
    if (const std::span name = SpeakerOf(document, i); !name.empty()) {
      list_other(name.data(), constants.speaker_worth * (2 * name.size() - 1));
    }
    if (section_worth > 0) {
      list_other(&document.sections[sentence.section], section_worth);
    }
    candidate.end = size;
    all.push_back(candidate);
  }
  coverage.kept.resize(values.size());
  LinkNeighbours(document, all);
}

}  // namespace pith
