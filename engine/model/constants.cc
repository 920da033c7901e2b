#include "engine/model/constants.h"

namespace pith {

std::span<const ConstantField> ConstantFields() {
#define PITH_FIELD(name) #name, &Constants::name
  static constexpr ConstantField kFields[] = {
      {PITH_FIELD(stickiness), 0, 0.9f},
      {PITH_FIELD(phrase_share), 0, 10},
      {PITH_FIELD(heading_share), 0, 10},
      {PITH_FIELD(query_weight), 0, 10},
      {PITH_FIELD(agreement), 0, 1},
      {PITH_FIELD(text_words_per_word), 1, 10000},
      {PITH_FIELD(least_sentence_words), 1, 1000},
      {PITH_FIELD(most_sentence_words), 1, 1000},
      {PITH_FIELD(earliness), 0, 10},
      {PITH_FIELD(least_definition), 0, 1},
      {PITH_FIELD(least_shortlist), 1, 1000},
      {PITH_FIELD(shortlist_by_sentences), 1, 20},
      {PITH_FIELD(shortlist_by_length), 1, 20},
      {PITH_FIELD(posterior_power_by_sentences), 0, 4},
      {PITH_FIELD(posterior_power_by_length), 0, 4},
      {PITH_FIELD(open_quote), 0, 10},
      {PITH_FIELD(question), 0, 10},
      {PITH_FIELD(halting), 0, 10},
      {PITH_FIELD(listed_figures), 0, 10},
      {PITH_FIELD(first_sentence), 0, 10},
      {PITH_FIELD(definition_by_sentences), 0, 10},
      {PITH_FIELD(definition_by_length), 0, 10},
      {PITH_FIELD(pronoun_opener), 0, 1},
      {PITH_FIELD(connective_opener), 0, 1},
      {PITH_FIELD(bigram_worth), 0, 100},
      {PITH_FIELD(speaker_worth), 0, 100},
      {PITH_FIELD(section_worth), 0, 100},
      {PITH_FIELD(repeat_worth), 0, 0.99f},
      {PITH_FIELD(added_words), 1, 1000},
      {PITH_FIELD(least_priced_words), 0, 1000},
      {PITH_FIELD(loss_power), 0, 1},
      {PITH_FIELD(least_density), 0, 10},
      {PITH_FIELD(overlap_by_sentences), 0, 0.75f},
      {PITH_FIELD(overlap_by_length), 0, 0.75f},
      {PITH_FIELD(overlap_of_repeat), 0.76f, 1},
      {PITH_FIELD(added_terms), 0, 100},
  };
#undef PITH_FIELD
  return kFields;
}

}  // namespace pith
