#include "client/scores/rouge_flags.h"

#include <absl/strings/str_split.h>

#include "proto/enumerator_of.h"

namespace pith::client {

void RougeFlags::AddTo(std::vector<Flag>& flags) {
  flags.insert(
      flags.end(),
      {{.usage = "--mode M",
        .help = "unicode (the default) is right in any script; perl equals "
                "ROUGE-1.5.5, and rouge-score equals Google's package",
        .into = &mode_,
        .choices = {"unicode", "perl", "rouge-score"}},
       {"--metric M",
        "rouge-1 to rouge-9, rouge-l, rouge-lsum, rouge-w, rouge-s4, "
        "rouge-su4, rouge-s, rouge-su or, in evaluations, sentence-recall and "
        "answers-kept; by default 1, 2 and L, or answers-kept on a corpus "
        "without summaries",
        &metrics_},
       {"--stem", "Compare the stems of words", &stem_},
       {"--stop-words", "Leave out stop words", &stop_words_},
       {"--split-summaries",
        "Find sentences by their punctuation; by default each line is one",
        &split_summaries_},
       {"--limit-words N", "Score only the first N words of each text",
        &limit_words_},
       {"--limit-bytes N", "Score only the first N bytes of each text",
        &limit_bytes_},
       {.usage = "--combine C",
        .help = "How several references count; by default pooled, or best in "
                "rouge-score",
        .into = &combine_,
        .choices = {"pooled", "best", "mean"}},
       {"--alpha A", "The weight of precision in F; by default 0.5", &alpha_},
       {"--language L",
        "Whose stemmer and stop list the mode unicode uses; by default en",
        &language_}});
}

v1::RougeOptions RougeFlags::Options() const {
  v1::RougeOptions options;
  options.set_mode(EnumeratorOf<v1::RougeMode>("ROUGE_MODE_", mode_));
  options.set_combine(EnumeratorOf<v1::Combine>("COMBINE_", combine_));
  for (const std::string& list : metrics_) {
    for (const absl::string_view name : absl::StrSplit(list, ',')) {
      options.add_metrics(name.data(), name.size());
    }
  }
  options.set_stem(stem_);
  options.set_stop_words(stop_words_);
  options.set_split_summaries(split_summaries_);
  options.set_limit_words(limit_words_.value_or(0));
  options.set_limit_bytes(limit_bytes_.value_or(0));
  if (alpha_) options.set_alpha(*alpha_);
  options.set_language(language_);
  return options;
}

}  // namespace pith::client
