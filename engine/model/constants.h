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

  // Weights on a sentence's logit: of the lexicon's entries for its opening
  // phrases and its heading's words, and of the query's evidence.
  float phrase_share = 0;
  float heading_share = 0;
  float query_weight = 1;
  // How far a gram's value follows the share of several articles that have it.
  float agreement = 0.85f;

  // A person's sentence has one word for so many of the text, within bounds.
  float text_words_per_word = 64;
  float least_sentence_words = 14;
  float most_sentence_words = 24;

  // Where sentences are counted, a reader needs a text's start more than ROUGE
  // says. The start of a long text has its posteriors multiplied by up to
  // 1 + `earliness`. An opening definition gets at least this share of the
  // best.
  float earliness = 0;
  float least_definition = 0;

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
  float listed_figures = 1;  // Only where sentences are counted.
  float first_sentence = 1.2f;
  // An early one that says what the subject is, as in "Raft is an algorithm".
  // It is short, which costs it most where sentences are counted.
  float definition_by_sentences = 1;
  float definition_by_length = 1;
  float pronoun_opener = 0.6f;
  float connective_opener = 0.8f;

  // Beside a term's 1. A speaker's is for each term and bigram of the name.
  float bigram_worth = 1.8f;
  float speaker_worth = 0.6f;
  float section_worth = 0;
  // A gram that is likely in a summary may well be there twice. Once covered,
  // it keeps this share of its value, times its chance.
  float repeat_worth = 0;

  // Both keep a sentence from winning by shortness alone.
  float added_words = 6;
  float least_priced_words = 15;
  // If no sentence is worth its price, the shortest loses least, and says
  // least. So the loss is divided by this power of the length.
  float loss_power = 0;
  // A sentence's least worth for each word, as a share of the summary's.
  float least_density = 0.6f;
  // The share of a sentence's content terms that the summary may have before
  // its worth falls, and at which it is a repeat.
  float overlap_by_sentences = 0.5f;
  float overlap_by_length = 0.75f;
  float overlap_of_repeat = 0.8f;
  // Added to the count of those terms, since a few say little.
  float added_terms = 0;
};

struct ConstantField {
  std::string_view name;  // In a model file.
  float Constants::* value;
  float least;
  float most;
};

std::span<const ConstantField> ConstantFields();

}  // namespace pith
