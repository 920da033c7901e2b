#include "client/budget_flags.h"

#include "pith/v1/summaries.pb.h"

namespace pith::client {

void BudgetFlags::AddTo(std::vector<Flag>& flags) {
  flags.insert(
      flags.end(),
      {{"--sentences N", "At most so many sentences", &sentences_},
       {"--words N", "At most so many words", &words_},
       {"--characters N", "At most so many characters", &characters_},
       {"--ratio R", "A share of the sentences, such as 0.2", &ratio_},
       {"--tokens N", "At most so many tokens, by the count of --tokenizer",
        &tokens_},
       {"--tokenizer T",
        "A tokenizer.json or .tiktoken file, or with --server, a name that the "
        "daemon has",
        &tokenizer_}});
}

int BudgetFlags::Given() const {
  return sentences_.has_value() + words_.has_value() + characters_.has_value() +
         ratio_.has_value() + tokens_.has_value();
}

void BudgetFlags::Fill(v1::Budget& budget) const {
  if (Given() > 1) {
    throw WrongCall(
        "give only one of --sentences, --words, --characters, --ratio and "
        "--tokens");
  }
  if (tokens_.has_value() == tokenizer_.empty()) {
    throw WrongCall(
        "--tokens and --tokenizer go together; give both or neither");
  }
  if (tokens_) budget.set_tokens(*tokens_);
  budget.set_tokenizer(tokenizer_);
  if (sentences_) budget.set_sentences(*sentences_);
  if (words_) budget.set_words(*words_);
  if (characters_) budget.set_characters(*characters_);
  if (ratio_) budget.set_ratio(*ratio_);
}

}  // namespace pith::client
