// What holds of kinds of text that a model may never have been trained on.
// These rules add to the scorers' judgement, and training learns what they
// miss.
#pragma once

#include <vector>

#include "engine/methods/neural/pool.h"
#include "engine/methods/neural/profile.h"

namespace pith {

// How far a summary of `budget` words is an abridgement: 0 up to 15% of the
// text, and 1 from 42% of it. An abridgement follows the text's main line, and
// uses the same words more than once.
float Breadth(const Profile& profile, float budget);

// Where each sentence's logit starts. A query favours the sentences that answer
// it, an abridgement central ones, and a text full of sums of money those that
// give them.
std::vector<float> PriorLogits(const Profile& profile, float budget);

// Among several articles, moves each gram's value toward the share of the other
// articles that have it too.
void ValueAgreement(const Pool& pool, GramValues& values);

// An answer tends to repeat the words of its question.
void ValueQueryTerms(const Pool& pool, GramValues& values);

}  // namespace pith
