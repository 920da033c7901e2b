// A made-up corpus in which only a cue word marks the sentence to take, and
// the models trained on it.
#pragma once

#include <deque>
#include <string>
#include <vector>

#include <gtest/gtest.h>

#include "engine/text/analyze.h"
#include "engine/train/random.h"
#include "engine/train/train.h"

namespace pith {

inline constexpr int kToyWords = 9;

struct ToyCase {
  explicit ToyCase(Random& random) {
    const size_t cued = random.Below(10);
    for (size_t i = 0; i < 10; ++i) {
      std::string sentence = i == cued ? "Staff decided" : "Staff noted";
      for (int n = 0; n < kToyWords - 2; ++n) {
        sentence += ' ';
        for (int letter = 0; letter < 5; ++letter)
          sentence += "bcdfgkmp"[random.Below(8)];
      }
      sentence += '.';
      if (i == cued) reference = sentence;
      text += sentence + ' ';
    }
  }

  std::string text;
  std::string reference;
};

struct ToyCorpus {
  explicit ToyCorpus(size_t size, uint64_t seed = 1) {
    Random random(seed);
    while (cases.size() < size) {
      const ToyCase& toy = cases.emplace_back(random);
      examples.push_back({.input = {.texts = {{.text = toy.text}},
                                    .language = "en",
                                    .references = {toy.reference}},
                          .words = kToyWords});
      EXPECT_EQ(Label({}, {}, examples.back()), absl::OkStatus());
    }
  }

  std::deque<ToyCase> cases;
  std::vector<Example> examples;
};

}  // namespace pith
