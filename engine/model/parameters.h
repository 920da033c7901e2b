// What training learns, and all that serving needs of it.
#pragma once

#include <array>
#include <cstdint>
#include <variant>
#include <vector>

#include <absl/status/status.h>

#include "engine/model/constants.h"

namespace pith {

// The two-state Markov chain: each sentence is in the summary, or out of it.
struct Chain {
  double start;  // P(in) for a text's first sentence.
  double stay;   // P(in | the sentence before is in).
  double enter;  // P(in | the sentence before is out).
};

inline constexpr size_t kClassicFeatureCount = 6;

// Sohrab, Fattah and Ren (2008), with one Gaussian for each state.
struct ClassicModel {
  using Vector = std::array<double, kClassicFeatureCount>;

  Chain chain;
  Vector mean_in;
  Vector mean_out;
  std::array<Vector, kClassicFeatureCount> covariance;  // Of both states.
};

// Inputs to one logit, through one layer of ReLU units. It has every input that
// this release knows, with a scale of 0 for those that its file lacks.
struct Net {
  size_t inputs() const { return mean.size(); }
  size_t units() const { return hidden_bias.size(); }

  // An input x is standardised to (x - mean) * scale.
  std::vector<float> mean;
  std::vector<float> scale;
  std::vector<float> hidden_weights;  // A row of units() for each input.
  std::vector<float> hidden_bias;
  std::vector<float> output_weights;
  float output_bias = 0;
};

// A weight for each word, found by hash. Collisions are ignored.
struct WordWeights {
  float operator[](uint32_t hash) const {
    return step * weights[hash & (weights.size() - 1)];
  }

  std::vector<int8_t> weights;  // Their number is a power of two.
  float step = 0;
};

// A thing's logit is its net's, plus its words' weights.
struct Scorer {
  Net net;
  WordWeights lexicon;
};

struct NeuralModel {
  Scorer sentence;  // The chain's emissions.
  Scorer term;      // Whether a person's summary would hold the term.
  Scorer bigram;    // The same, for two terms in a row.
  Constants constants;
};

struct Parameters {
  std::variant<ClassicModel, NeuralModel> kind;
};

// Fails, naming the field, unless every text gets finite scores from the model.
absl::Status CheckParameters(const Parameters& model);

}  // namespace pith
