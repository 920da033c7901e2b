// What is known of a block of prose that bears on whether it is the article's.
#pragma once

#include <array>
#include <cstdint>
#include <vector>

#include <absl/container/flat_hash_map.h>

#include "engine/text/formats/html/article/layout.h"
#include "engine/text/formats/html/page.h"

namespace pith {

// The trees know these by their order: after a change, retrain them with
// `bench/run web-trees --write`.
using Evidence = std::array<float, 80>;

class Witness {
 public:
  Witness(const Page& page, const Layout& layout);

  Evidence On(uint32_t block) const;

 private:
  // The blocks whose elements have the same path.
  struct Kin {
    float mass = 0;
    float core_mass = 0;
    uint32_t blocks = 0;
  };

  class List;
  void OnText(uint32_t block, List& list) const;
  void OnContainers(uint32_t block, List& list) const;
  void OnPosition(uint32_t block, List& list) const;
  void OnNeighbours(uint32_t block, List& list) const;

  const Page& page_;
  const Layout& layout_;
  const Box& core_;
  double page_mass_;
  double core_mass_;
  absl::flat_hash_map<uint32_t, Kin> kin_;
  absl::flat_hash_map<std::string_view, uint32_t> repeats_;
  // For each block, the last heading before it. The number of blocks is none.
  std::vector<uint32_t> headings_;
};

}  // namespace pith
