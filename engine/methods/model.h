// What training learns, and all that serving needs of it.
#pragma once

#include <array>
#include <variant>
#include <vector>

#include <absl/status/status.h>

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

struct Model {
  std::variant<ClassicModel> parameters;
};

// Fails, naming the field, unless every text gets finite scores from the model.
absl::Status CheckModel(const Model& model);

}  // namespace pith
