#include "engine/methods/neural/word_features.h"

#include <algorithm>
#include <cmath>

#include "engine/net/feature_table.h"
#include "engine/net/log_count.h"
#include "engine/net/matrix.h"
#include "engine/text/words/vectors.h"
#include "engine/wide.h"

namespace pith {
namespace {

struct Subject {
  const Profile& profile;
  const Term& term;
  const TermProfile& facts;
  float each_sentence;
  float topicality;
};

constexpr Feature<Subject> kFeatures[] = {
    PITH_FEATURE(log_count, Log(1 + s.facts.count)),
    PITH_FEATURE(spread, s.facts.sentences* s.each_sentence),
    PITH_FEATURE(log_words_before, Log(1 + s.facts.before / 10)),
    PITH_FEATURE(first_place, s.facts.first_sentence* s.each_sentence),
    PITH_FEATURE(last_place, (s.facts.last_sentence + 1) * s.each_sentence),
    PITH_FEATURE(function_word, (s.facts.flags & kFunctionWord) != 0),
    PITH_FEATURE(stop_word, (s.facts.flags & kStopWord) != 0),
    PITH_FEATURE(number, (s.facts.flags & kNumber) != 0),
    PITH_FEATURE(name, 1.0f * s.facts.names / std::max(s.facts.count, 1u)),
    PITH_FEATURE(length, std::min<int>(s.term.length, 10)),
    PITH_FEATURE(in_title, s.facts.in_title),
    PITH_FEATURE(in_query, s.facts.in_query),
    PITH_FEATURE(log_sentences, Log(s.profile.sentences.size())),
    PITH_FEATURE(has_vector, s.term.vector != 0),
    PITH_FEATURE(rarity, Rarity(s.term.vector)),
    PITH_FEATURE(topicality, s.topicality),
};

// With a deviation near 1 in each component.
void ReadVector(const int8_t* __restrict bytes, float* __restrict vector) {
#pragma omp simd
  for (size_t n = 0; n < kWordComponents; ++n) {
    vector[n] = bytes[n] * (4 / kVectorScale);
  }
}

PITH_WIDE void AddUpVectors(const Profile& profile, float* topic) {
  const int8_t* vectors = WordVectors();
  for (const Term& term : profile.document.terms) {
    __builtin_prefetch(vectors + term.vector * kVectorWidth);
  }
  float vector[kWordComponents];
  for (size_t id = 0; id < profile.terms.size(); ++id) {
    const uint16_t row = profile.document.terms[id].vector;
    ReadVector(vectors + row * kVectorWidth, vector);
    AddScaled(vector, profile.terms[id].sentences * Rarity(row),
              kWordComponents, topic);
  }
}

PITH_WIDE void DescribeWord(const Profile& profile, const float* topic,
                            TermId id, float* row) {
  const Term& term = profile.document.terms[id];
  float* vector = row + std::size(kFeatures);
  ReadVector(WordVectors() + term.vector * kVectorWidth, vector);
  WriteFeatures<kFeatures>(
      Subject{profile, term, profile.terms[id], 1.0f / profile.sentences.size(),
              Dot(vector, topic, kWordComponents)},
      row);
}

}  // namespace

std::span<const std::string_view> WordInputs() { return kNamesOf<kFeatures>; }

WordFeatures::WordFeatures(const Profile& profile) : profile_(profile) {
  AddUpVectors(profile, topic_.data());
  const float length =
      std::sqrt(Dot(topic_.data(), topic_.data(), kWordComponents));
  for (float& component : topic_) component /= length + 1;
}

void WordFeatures::Describe(TermId term, float* row) const {
  DescribeWord(profile_, topic_.data(), term, row);
}

}  // namespace pith
