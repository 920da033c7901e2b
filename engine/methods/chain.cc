#include "engine/methods/chain.h"

namespace pith {

// With two states, each pair of forward or backward values matters only by its
// ratio, which neither underflows nor needs rescaling however long the text.
std::vector<float> Posteriors(const Chain& chain,
                              std::span<const Source> sources,
                              std::span<const double> ratios) {
  const auto [start, stay, enter] = chain;
  std::vector<double> forward(ratios.size());
  std::vector<float> posteriors(ratios.size());
  for (const Source& source : sources) {
    const size_t begin = source.first_sentence;
    const size_t end = begin + source.sentence_count;

    double prior = start / (1 - start);
    for (size_t i = begin; i < end; ++i) {
      const double odds = forward[i] = prior * ratios[i];
      prior = (odds * stay + enter) / (odds * (1 - stay) + (1 - enter));
    }
    double backward = 1;
    for (size_t i = end; i-- > begin;) {
      const double odds = forward[i] * backward;
      posteriors[i] = odds / (1 + odds);
      const double rest = ratios[i] * backward;
      backward = (rest * stay + (1 - stay)) / (rest * enter + (1 - enter));
    }
  }
  return posteriors;
}

}  // namespace pith
