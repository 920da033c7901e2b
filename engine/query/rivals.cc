#include "engine/query/rivals.h"

#include <algorithm>
#include <cmath>

#include "engine/net/feature_table.h"
#include "engine/net/forward.h"
#include "engine/ratios.h"

namespace pith {
namespace {

struct Subject {
  // Of the sentence so many places on, or 0 if another source has it.
  float ShareAt(int offset) const {
    const std::vector<Sentence>& sentences = all.matches.document.sentences;
    const size_t at = size_t{index} + offset;
    return at < sentences.size() && sentences[at].source == source
               ? all.shares[at]
               : 0;
  }
  float paragraph_share() const {
    return all.paragraph_shares[all.matches.sentences[index].paragraph];
  }

  const Rivals& all;
  uint32_t index;
  uint32_t source;
};

// Spreads the small shares out.
float Root(float share) { return std::sqrt(std::sqrt(share)); }

constexpr Feature<Subject> kFeatures[] = {
    PITH_FEATURE(logit, s.all.logits[s.index]),
    PITH_FEATURE(logit_gap, s.all.logits[s.index] - s.all.best_logit),
    PITH_FEATURE(best_logit, s.all.best_logit),
    PITH_FEATURE(share, Root(s.all.shares[s.index])),
    PITH_FEATURE(best_share, s.all.best_share),
    PITH_FEATURE(previous_share, Root(s.ShareAt(-1))),
    PITH_FEATURE(next_share, Root(s.ShareAt(1))),
    PITH_FEATURE(paragraph_share, Root(s.paragraph_share())),
    PITH_FEATURE(best_paragraph_share, s.all.best_paragraph_share),
    PITH_FEATURE(share_of_paragraph,
                 Root(Share(s.all.shares[s.index], s.paragraph_share()))),
    PITH_FEATURE(source_share, Root(s.all.source_shares[s.source])),
    PITH_FEATURE(share_of_source, Root(Share(s.all.shares[s.index],
                                             s.all.source_shares[s.source]))),
    PITH_FEATURE(naming_share, Root(s.all.naming_shares[s.source])),
    PITH_FEATURE(named_share, Root(s.all.named_shares[s.index])),
};

}  // namespace

NetLayout ReviewLayout() {
  static constexpr NetLayout::Link kLinks[] = {{"answer", kReviewedUnits}};
  return {"review", kNamesOf<kFeatures>, kLinks};
}

Rivals::Rivals(const AnswerFeatures& features, std::span<const float> logits)
    : matches(features.matches),
      logits(logits),
      best_logit(std::ranges::max(logits)),
      shares(logits.begin(), logits.end()),
      paragraph_shares(matches.paragraphs.size()),
      source_shares(matches.document.sources.size()),
      naming_shares(source_shares.size()),
      named_shares(logits.size()) {
  Softmax(shares);
  for (size_t i = 0; i < shares.size(); ++i) {
    paragraph_shares[matches.sentences[i].paragraph] += shares[i];
    source_shares[matches.document.sentences[i].source] += shares[i];
  }
  best_share = std::ranges::max(shares);
  best_paragraph_share = std::ranges::max(paragraph_shares);
  for (const auto [sentence, source] : features.hops.mentions) {
    naming_shares[source] += shares[sentence];
    named_shares[sentence] =
        std::max(named_shares[sentence], source_shares[source]);
  }
}

void Rivals::Describe(uint32_t sentence, float* row) const {
  WriteFeatures<kFeatures>(
      Subject{*this, sentence, matches.document.sentences[sentence].source},
      row);
}

}  // namespace pith
