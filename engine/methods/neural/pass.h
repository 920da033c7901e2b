// The neural model's nets, run over one document. Serving reads their logits.
// Training also walks back along their links and their lexicons' entries.
#pragma once

#include <algorithm>
#include <array>
#include <cmath>
#include <span>
#include <vector>

#include "engine/methods/neural/meaning.h"
#include "engine/methods/neural/pool.h"
#include "engine/methods/neural/profile.h"
#include "engine/model/parameters.h"
#include "engine/net/forward.h"
#include "engine/text/words/hash.h"

namespace pith {

NetLayout LayoutOf(NetPart part);

class Pass {
 public:
  // So many of a net's first units are linked to a later one.
  static constexpr size_t kNarrow = 16, kWide = 32;

  // Scores the sentences. `budget` is the length of the summary, in words, and
  // `priors`, unless empty, are where the sentences' logits start.
  Pass(const NeuralModel& model, const Profile& profile, float budget,
       std::span<const float> priors, bool for_training = false);

  // Scores the terms and bigrams of a pool, which must outlive the pass.
  void ScoreGrams(const Pool& pool);

  // Those of kSentenceNet include those of kContextNet.
  const Activations& operator[](NetPart part) const { return parts_[part]; }

  const Meaning& meaning() const { return meaning_; }

  // Each sentence's probability of being in the summary, by the chain.
  std::vector<float> Posteriors() const;

  // Calls link(from, from_row, column, width) for each of a row's links to an
  // earlier net: the first `width` units of a row of the net `from`, at
  // `column` of the links. The row after kSentenceNet's last is their mean.
  void ForEachLink(NetPart part, uint32_t row, auto link) const;

  // Calls visit(hash, share) for each entry that adds to a row's logit.
  void ForEachEntry(NetPart part, uint32_t row, auto visit) const;

 private:
  template <NetPart kPart>
  void RunPart(size_t rows, auto describe);

  uint32_t HashOf(const Token& token) const {
    return document_.terms[token.term].hash;
  }

  const NeuralModel& model_;
  const Profile& profile_;
  const Document& document_;
  const Meaning meaning_;
  const float budget_;
  const bool for_training_;
  const Pool* pool_ = nullptr;
  std::array<Activations, kNetParts> parts_;
  std::array<float, kNarrow> mean_sentence_{};
};

void Pass::ForEachLink(NetPart part, uint32_t row, auto link) const {
  const uint32_t sentences = document_.sentences.size();
  if (part == kContextNet) {
    link(kSentenceNet, row, 0, kWide);
    link(kSentenceNet, sentences, kWide, kNarrow);
    if (row > 0) link(kSentenceNet, row - 1, kWide + kNarrow, kNarrow);
    if (row + 1 < sentences) {
      link(kSentenceNet, row + 1, kWide + 2 * kNarrow, kNarrow);
    }
  } else if (part == kTermNet) {
    link(kContextNet, pool_->terms[row].sentence, Meaning::kWidth, kNarrow);
  } else if (part == kBigramNet) {
    const uint32_t end = pool_->bigrams[row].token;
    link(kTermNet, pool_->TermAt(end - 1), 0, kNarrow);
    link(kTermNet, pool_->TermAt(end), kNarrow, kNarrow);
  }
}

void Pass::ForEachEntry(NetPart part, uint32_t row, auto visit) const {
  if (part == kTermNet) {
    visit(HashOf(document_.tokens[pool_->terms[row].token]), 1);
  } else if (part == kBigramNet) {
    const Token* end = &document_.tokens[pool_->bigrams[row].token];
    visit(PairHash(HashOf(end[-1]), HashOf(end[0])), 1);
  } else if (part == kSentenceNet) {
    constexpr size_t kOpeningWords = 8;
    const std::span tokens = document_.TokensOf(document_.sentences[row]);
    if (tokens.empty()) return;
    const float share = 1 / std::sqrt(static_cast<float>(tokens.size()));
    for (const Token& token : tokens) visit(HashOf(token), share);
    // The opening word, the opening phrases and the heading's words have
    // entries of their own.
    visit(HashOf(tokens.front()) >> 13, 0.5f);
    for (size_t n = 1; n < std::min(tokens.size(), kOpeningWords); ++n) {
      visit(PairHash(HashOf(tokens[n - 1]), HashOf(tokens[n])),
            model_.constants.phrase_share);
    }
    for (const Token& token : profile_.HeadingOf(row)) {
      visit(HashOf(token) >> 7, model_.constants.heading_share);
    }
  }
}

}  // namespace pith
