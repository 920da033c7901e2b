// What training learns, and all that serving needs of it.
#pragma once

#include <array>
#include <optional>
#include <variant>

#include <absl/status/status.h>

#include "engine/model/constants.h"
#include "engine/net/net.h"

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

// The nets of a neural model. Each may read the units of those before it, and
// any may be empty.
enum NetPart {
  kSentenceNet,  // The chain's emissions, from the sentence alone.
  kContextNet,   // Adds to them, from the sentences around it.
  kTermNet,      // Whether a person's summary would hold a term.
  kBigramNet,    // The same, for two terms in a row.
  kNetParts,
};

struct NeuralModel {
  std::array<Scorer, kNetParts> parts;
  Constants constants;
};

struct QuestionModel {
  Scorer answer;   // Whether a sentence answers the query.
  Scorer review;   // Adds to that, from how the other sentences did.
  Scorer request;  // Whether the query asks for a summary, and not for a fact.
};

struct Parameters {
  std::variant<ClassicModel, NeuralModel> kind;
  std::optional<QuestionModel> question;  // Or else the built-in default's.
};

// Fails, naming the field, unless every text gets finite scores from the model.
absl::Status CheckParameters(const Parameters& model);

}  // namespace pith
