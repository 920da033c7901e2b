#include "engine/model/migrate.h"

#include <string>

#include <absl/strings/str_split.h>

namespace pith {
namespace {

void NameInputs(const char* names, v1::Scorer& scorer) {
  for (const auto name : absl::StrSplit(names, ' ')) {
    scorer.add_inputs(std::string(name));
  }
}

}  // namespace

void MigrateFromFormatOne(v1::Parameters& parameters) {
  if (!parameters.has_neural()) return;
  v1::NeuralParameters& neural = *parameters.mutable_neural();
  NameInputs(
      "nearness_to_start log_place relative_place nearness_to_end "
      "log_words_before budgets_before in_lead starts_paragraph "
      "ends_paragraph log_paragraph_size nearness_to_heading centrality "
      "relative_centrality term_spread new_terms new_term_spread "
      "new_name_spread lone_terms reach lateness echo_of_opening "
      "likeness_to_previous likeness_to_next title_recall title_precision "
      "has_title log_words relative_length recurring_phrases "
      "function_words numbers i_or_you we he_she_or_they pauses fillers "
      "capitals pronoun_opener connective_opener double_quote bracket "
      "colon question no_final_stop spoken log_mean_words log_sentences "
      "budget_share",
      *neural.mutable_sentence());
  NameInputs(
      "log_count log_mass log_posterior log_words_before log_text_words "
      "log_budget_share spread span function_word number name length "
      "in_title log_place log_sentence_words recurring_phrases",
      *neural.mutable_term());
  NameInputs(
      "log_count log_mass log_posterior log_words_before log_text_words "
      "log_budget_share first_logit second_logit first_function_word "
      "second_function_word share_of_first share_of_second name numbers "
      "log_place across_pause",
      *neural.mutable_bigram());
}

}  // namespace pith
