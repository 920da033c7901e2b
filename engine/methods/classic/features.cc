#include "engine/methods/classic/features.h"

#include <algorithm>
#include <utility>

#include "engine/ratios.h"
#include "engine/text/words/content.h"

namespace pith {
namespace {

enum Feature { kPosition, kCentrality, kTitle, kNames, kNumbers, kLength };

// Visits each run of tokens' keywords (stems that are not stop words) once.
class Keywords {
 public:
  explicit Keywords(const Document& document)
      : last_run_(document.terms.size()) {}

  void ForEach(std::span<const Token> tokens, auto visit) {
    ++run_;
    for (const Token& token : tokens) {
      if (token.flags & kStopWord) continue;
      if (std::exchange(last_run_[token.term], run_) != run_) visit(token.term);
    }
  }

 private:
  std::vector<uint32_t> last_run_;
  uint32_t run_ = 0;
};

void AddPositions(const Document& document, PositionScope scope,
                  std::vector<float>& positions) {
  for (const Source& source : document.sources) {
    const size_t source_end = source.first_sentence + source.sentence_count;
    for (size_t begin = source.first_sentence, end = 0; begin < source_end;
         begin = end) {
      end = scope == PositionScope::kParagraph ? begin + 1 : source_end;
      while (end < source_end &&
             !(document.sentences[end].flags & kStartsParagraph)) {
        ++end;
      }
      for (size_t i = begin; i < end; ++i) {
        positions[i] = Share(end - i, end - begin);
      }
    }
  }
}

// Both are the keywords shared, over the keywords in either.
void AddOverlaps(const Document& document, std::vector<float>& centrality,
                 std::vector<float>& title) {
  Keywords keywords(document);
  std::vector<uint32_t> holders(document.terms.size());
  size_t vocabulary = 0;
  for (const Sentence& sentence : document.sentences) {
    keywords.ForEach(document.TokensOf(sentence),
                     [&](TermId term) { vocabulary += holders[term]++ == 0; });
  }

  std::vector<const Source*> titled(document.terms.size());
  for (const Source& source : document.sources) {
    size_t title_size = 0;
    keywords.ForEach(source.title, [&](TermId term) {
      titled[term] = &source;
      ++title_size;
    });
    for (size_t n = 0; n < source.sentence_count; ++n) {
      const size_t i = source.first_sentence + n;
      size_t size = 0, in_others = 0, in_title = 0;
      keywords.ForEach(document.TokensOf(document.sentences[i]),
                       [&](TermId term) {
                         ++size;
                         in_others += holders[term] > 1;
                         in_title += titled[term] == &source;
                       });
      centrality[i] = Share(in_others, vocabulary);
      title[i] = Share(in_title, size + title_size - in_title);
    }
  }
}

}  // namespace

std::vector<Reason> ClassicFeatures(const Document& document,
                                    PositionScope scope) {
  const size_t count = document.sentences.size();
  std::vector<Reason> features;
  features.reserve(kClassicFeatureNames.size());
  for (const std::string_view name : kClassicFeatureNames) {
    features.push_back({std::string(name), std::vector<float>(count)});
  }
  AddPositions(document, scope, features[kPosition].values);
  AddOverlaps(document, features[kCentrality].values, features[kTitle].values);

  const float mean_length = Share(document.tokens.size(), count);
  for (size_t i = 0; i < count; ++i) {
    const std::span tokens = document.TokensOf(document.sentences[i]);
    size_t names = 0, numbers = 0;
    for (size_t n = 0; n < tokens.size(); ++n) {
      names += n > 0 && IsName(tokens[n]);
      numbers += (tokens[n].flags & kNumber) != 0;
    }
    features[kNames].values[i] = Share(names, tokens.size());
    features[kNumbers].values[i] = Share(numbers, tokens.size());
    features[kLength].values[i] = Share(tokens.size(), mean_length);
  }
  return features;
}

}  // namespace pith
