// Draws the examples that training learns from, one at a time.
#pragma once

#include <cmath>
#include <map>
#include <span>
#include <vector>

#include "engine/train/example.h"
#include "engine/train/random.h"

namespace pith {

// Draws a corpus by a root of its size, so that small ones count too, and then
// one of its examples.
class Urn {
 public:
  Urn(std::span<const Example> examples, auto is_wanted) {
    for (const Example& example : examples) {
      if (!is_wanted(example)) continue;
      corpora_[example.corpus].push_back(&example);
      ++size_;
    }
    for (const auto& [corpus, members] : corpora_) total_ += WeightOf(members);
  }

  size_t size() const { return size_; }

  const Example& Draw(Random& random) const {
    double point = random.Uniform() * total_;
    auto corpus = corpora_.begin();
    while ((point -= WeightOf(corpus->second)) >= 0 &&
           std::next(corpus) != corpora_.end()) {
      ++corpus;
    }
    return *corpus->second[random.Below(corpus->second.size())];
  }

 private:
  static double WeightOf(const std::vector<const Example*>& members) {
    return std::pow(members.size(), 0.4);
  }

  std::map<int, std::vector<const Example*>> corpora_;
  size_t size_ = 0;
  double total_ = 0;
};

}  // namespace pith
