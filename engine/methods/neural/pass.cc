#include "engine/methods/neural/pass.h"

#include <algorithm>
#include <cstring>
#include <numeric>

#include "engine/methods/chain.h"
#include "engine/methods/neural/gram_features.h"
#include "engine/methods/neural/sentence_features.h"

namespace pith {
namespace {

using Link = NetLayout::Link;

// In the order of Pass::ForEachLink's columns.
constexpr Link kOfSentence[] = {{"meaning", Meaning::kWidth}};
constexpr Link kOfContext[] = {{"sentence", Pass::kWide},
                               {"mean", Pass::kNarrow},
                               {"previous", Pass::kNarrow},
                               {"next", Pass::kNarrow}};
constexpr Link kOfTerm[] = {{"meaning", Meaning::kWidth},
                            {"context", Pass::kNarrow}};
constexpr Link kOfBigram[] = {{"first", Pass::kNarrow},
                              {"second", Pass::kNarrow}};
constexpr std::span<const Link> kLinks[] = {kOfSentence, kOfContext, kOfTerm,
                                            kOfBigram};

// A query must be able to outweigh what would make the best general summary,
// such as an abstract.
void LimitLead(std::span<float> logits) {
  constexpr float kMostLead = 1.25f;
  const float mean =
      std::accumulate(logits.begin(), logits.end(), 0.0) / logits.size();
  for (float& logit : logits) logit = std::min(logit, mean + kMostLead);
}

}  // namespace

NetLayout LayoutOf(NetPart part) {
  const NetLayout layouts[] = {
      {"sentence", SentenceInputs(), kLinks[kSentenceNet], true},
      {"context", {}, kLinks[kContextNet]},
      {"term", TermInputs(), kLinks[kTermNet], true},
      {"bigram", BigramInputs(), kLinks[kBigramNet], true}};
  return layouts[part];
}

template <NetPart kPart>
[[gnu::flatten]] void Pass::RunPart(size_t rows, auto describe) {
  const Net& net = model_.parts[kPart].net;
  const size_t features = net.features();
  parts_[kPart] =
      Run(net, rows, for_training_, [&](uint32_t row, float* inputs) {
        // A link to a row that is not there stays 0.
        std::fill_n(inputs + features, NetLayout::WidthOf(kLinks[kPart]), 0);
        describe(row, inputs);
        ForEachLink(
            kPart, row,
            [&](NetPart from, uint32_t from_row, size_t column, size_t width) {
              const Matrix& hidden = parts_[from].hidden;
              if (hidden.columns() < width || hidden.rows() == 0) return;
              const bool is_mean = from_row == hidden.rows();
              std::memcpy(inputs + features + column,
                          is_mean ? mean_sentence_.data() : hidden[from_row],
                          width * sizeof(float));
            });
      });
  const WordWeights& weights = model_.parts[kPart].lexicon;
  for (uint32_t row = 0; row < rows; ++row) {
    float sum = 0;
    ForEachEntry(kPart, row, [&](uint32_t hash, float share) {
      sum += share * weights[hash];
    });
    parts_[kPart].logits[row] += sum;
  }
}

Pass::Pass(const NeuralModel& model, const Profile& profile, float budget,
           std::span<const float> priors, bool for_training)
    : model_(model),
      profile_(profile),
      document_(profile.document),
      meaning_(profile),
      budget_(budget),
      for_training_(for_training) {
  const size_t count = document_.sentences.size();
  Walk walk(profile);
  RunPart<kSentenceNet>(count, [&](uint32_t, float* row) {
    DescribeSentence(profile, meaning_, budget, walk.Next(), row);
  });
  const Matrix& hidden = parts_[kSentenceNet].hidden;
  for (size_t i = 0; i < count && hidden.columns() >= kNarrow; ++i) {
    AddScaled(hidden[i], 1.0f / count, kNarrow, mean_sentence_.data());
  }
  RunPart<kContextNet>(count <= kMostKeptRows ? count : 0,
                       [](uint32_t, float*) {});

  float* logits = parts_[kSentenceNet].logits.data();
  const std::vector<float>& context = parts_[kContextNet].logits;
  AddScaled(context.data(), 1, context.size(), logits);
  if (!priors.empty()) LimitLead(parts_[kSentenceNet].logits);
  AddScaled(priors.data(), model.constants.query_weight, priors.size(), logits);
}

void Pass::ScoreGrams(const Pool& pool) {
  pool_ = &pool;
  const GramFeatures features(pool, meaning_, budget_);
  RunPart<kTermNet>(pool.terms.size(), [&](uint32_t term, float* row) {
    features.DescribeTerm(term, row);
  });
  RunPart<kBigramNet>(pool.bigrams.size(), [&](uint32_t bigram, float* row) {
    features.DescribeBigram(bigram, parts_[kTermNet].logits, row);
  });
}

std::vector<float> Pass::Posteriors() const {
  const double stickiness = model_.constants.stickiness;
  const double share = std::min(0.5f, budget_ / profile_.words);
  const Chain chain{.start = share,
                    .stay = share + stickiness * (1 - share),
                    .enter = share * (1 - stickiness)};
  std::vector<float> shares = parts_[kSentenceNet].logits;
  Softmax(shares);
  std::vector<double> ratios(shares.begin(), shares.end());
  for (double& ratio : ratios) ratio *= ratios.size();
  return pith::Posteriors(chain, document_.sources, ratios);
}

}  // namespace pith
