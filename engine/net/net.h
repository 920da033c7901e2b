// A small net, and its lexicon.
#pragma once

#include <cstdint>
#include <span>
#include <string_view>
#include <vector>

namespace pith {

// One layer of ReLU units, and a logit of them. Its inputs are features, which
// it standardizes, and then links: vectors that it takes as they are.
struct Net {
  size_t features() const { return mean.size(); }
  size_t inputs() const {
    return empty() ? 0 : hidden_weights.size() / units();
  }
  size_t units() const { return hidden_bias.size(); }
  bool empty() const { return hidden_bias.empty(); }

  // A feature x becomes (x - mean) * scale, clipped to 4 either way. The net
  // has every feature that this release knows, with a scale of 0 where it is
  // unused.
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

  std::vector<int8_t> weights = {0};  // Their number is a power of two.
  float step = 0;
};

// A thing's logit is its net's, plus its words' weights.
struct Scorer {
  Net net;
  WordWeights lexicon;
};

// What this release can give a net, in the order of its inputs.
struct NetLayout {
  struct Link {
    std::string_view name;
    size_t width;
  };

  static constexpr size_t WidthOf(std::span<const Link> links) {
    size_t width = 0;
    for (const Link& link : links) width += link.width;
    return width;
  }

  size_t inputs() const { return features.size() + WidthOf(links); }

  std::string_view name;
  std::span<const std::string_view> features;
  std::span<const Link> links;
  bool links_optional = false;  // Whether a net may have no inputs for them.
};

}  // namespace pith
