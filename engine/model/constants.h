// The numbers that a neural model holds beside its weights.
#pragma once

#include <span>
#include <string_view>

namespace pith {

// A file that lacks one gets the value here, which is format 1's. So these
// never change: training sets its own.
struct Constants {
  // How much likelier a sentence is to be in when the one before it is.
  float stickiness = 0.05f;

  // A person's sentence has one word for so many of the text, within bounds.
  float text_words_per_word = 64;
  float least_sentence_words = 14;
  float most_sentence_words = 24;

  // The shortlist has so many sentences at least, and fills so many budgets.
  float least_shortlist = 9;
  float shortlist_by_sentences = 3;
  float shortlist_by_length = 6;

  // Factors on a sentence's worth.
  float posterior_power_by_sentences = 0.5f;
  float posterior_power_by_length = 0.2f;
  float open_quote = 0.75f;
  float question = 0.75f;
  float halting = 0.85f;
  float first_sentence = 1.2f;
  float pronoun_opener = 0.6f;
  float connective_opener = 0.8f;

  // Beside a term's 1. A speaker's is for each term and bigram of the name.
  float bigram_worth = 1.8f;
  float speaker_worth = 0.6f;

  // Both keep a sentence from winning by shortness alone.
  float added_words = 6;
  float least_priced_words = 15;
  // A sentence's least worth for each word, as a share of the summary's.
  float least_density = 0.6f;
  // The share of a sentence's content terms that the summary may have before
  // its worth falls, and at which it is a repeat.
  float overlap_by_sentences = 0.5f;
  float overlap_by_length = 0.75f;
  float overlap_of_repeat = 0.8f;
};

struct ConstantField {
  std::string_view name;  // In a model file.
  float Constants::*value;
  float least;
  float most;
};

std::span<const ConstantField> ConstantFields();

}  // namespace pith
