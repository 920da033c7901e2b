// Moves one Scorer's weights along their gradients.
#pragma once

#include <cstdint>
#include <functional>
#include <vector>

#include "engine/net/matrix.h"
#include "engine/net/net.h"
#include "engine/train/optimizers.h"
#include "engine/train/random.h"

namespace pith {

struct ScorerPlan {
  // Its size, if it is new.
  size_t units;
  size_t lexicon_size = 1;  // A power of two.

  float rate;
  float weight_decay = 0;
  float lexicon_rate = 0;
  float lexicon_decay = 0;
  float lexicon_inertia = 1;  // AdaGrad's first sum of squares.
};

// Random weights, and as yet no scales: the net takes its features raw.
Scorer NewScorer(const NetLayout& layout, const ScorerPlan& plan,
                 Random& random);

// Gives a new net its means and scales. `sample` runs it on a random example
// and returns its inputs. Each example weighs the same, however many rows it
// has.
void MeasureFeatures(const std::function<const Matrix&()>& sample,
                     Random& random, Net& net);

class Learner {
 public:
  // The scorer must outlive it.
  Learner(Scorer& scorer, const ScorerPlan& plan);

  // Add to these.
  Net& gradient() { return net_.gradient(); }
  void AddToEntry(uint32_t hash, float gradient) {
    lexicon_.AddGradient(hash, gradient);
  }

  // Ends the `draw`th of so many draws, from 0. The lexicon moves at each, and
  // the net after each batch, at rates that fall to 0.
  void Step(size_t draw, size_t draws, bool is_new);

  // While it is off, every word weighs nothing. So the net learns to do
  // without, as it must on words that training never saw.
  void UseLexicon(bool used) { scorer_.lexicon.step = used ? step_ : 0; }

 private:
  Scorer& scorer_;
  ScorerPlan plan_;
  float step_;
  AdamW net_;
  AdaGrad lexicon_;
};

}  // namespace pith
