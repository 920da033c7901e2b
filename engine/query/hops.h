// The links by which one passage leads to the next, for a question that takes
// two steps: "When did her father die?"
#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "engine/query/matches.h"

namespace pith {

struct Hops {
  struct Mention {
    uint32_t sentence;
    uint32_t source;
  };

  // `best` are the sentences that match best, the best first.
  Hops(const Matches& matches, std::span<const uint32_t> best);

  // By source: the share of its name that the query has. A source's name is
  // its title's content words, up to a bracket or a comma.
  std::vector<float> asked;
  // By source: how high among `best` a sentence of another source names it.
  std::vector<float> named;
  // By source: the most that the query names another source that names it.
  std::vector<float> linked;
  // By sentence: whether it names another source, which the query does not.
  std::vector<bool> names_other;
  // Each such naming.
  std::vector<Mention> mentions;
  // By sentence: the rare names that it shares with `best` of other paragraphs.
  std::vector<float> shared_names;
};

}  // namespace pith
