// Where a page's prose lies among its elements, and a first guess at which of
// them holds the article.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "engine/text/formats/html/page.h"

namespace pith {

// What an element holds. Mass is bytes of prose, in which links count for
// nothing, and short and unfinished blocks for less.
struct Box {
  uint32_t Blocks() const { return end - first; }
  bool Holds(uint32_t block) const { return first <= block && block < end; }

  uint32_t first = UINT32_MAX;  // Block.
  uint32_t end = 0;
  uint32_t wider = 0;     // The nearest element around it with more blocks.
  uint32_t level = 0;     // The steps of `wider` up to the page.
  uint32_t junction = 0;  // The nearest, or itself, that holds the core.
  uint32_t path = 0;      // A hash of its style and of those around it.
  uint32_t hints = 0;     // Its own, and those around it.
  uint32_t apart = 0;     // Those of them below the junction.
  uint32_t twins = 0;     // Its siblings of the same style and several blocks.
  uint32_t most_twins = 0;    // Of any element below the junction.
  float furniture_share = 2;  // Of the least furniture around it, if any.
  bool suspect = false;       // It lies in what is probably furniture.
};

class Layout {
 public:
  explicit Layout(const Page& page);

  const Box& operator[](uint32_t element) const { return boxes_[element]; }
  const Box& BoxOf(uint32_t block) const {
    return boxes_[page_.places[block].element];
  }

  // The innermost element that holds the block and another.
  uint32_t ContainerOf(uint32_t block) const;

  // The element in which the most prose stands closest together.
  uint32_t core() const { return core_; }

  // The block that repeats the page's title, or else its first top heading.
  std::optional<uint32_t> title() const { return title_; }

  // The <article> that holds the title and some prose, or else the page.
  const Box& TitledArticle() const { return boxes_[titled_article_]; }

  // Whether the block starts as the page's description does.
  bool IsDescribed(uint32_t block) const;

  // Sums over the blocks from `first` to `end`.
  struct Sums {
    double bytes = 0;
    double link_bytes = 0;
    double link_blocks = 0;
    double mass = 0;
    double clean_mass = 0;  // What is suspect counts for little.
  };
  Sums SumOf(uint32_t first, uint32_t end) const;
  Sums SumOf(const Box& box) const { return SumOf(box.first, box.end); }

  // The box's part of the page's mass.
  double ShareOf(const Box& box) const;

 private:
  void FindExtents();
  void FindTitle();
  void Weigh();
  void Suspect();
  void FindTitledArticle();
  void FindCore();
  void RelateToCore();

  const Page& page_;
  std::string description_;   // Its start.
  std::vector<Box> boxes_;    // One for each element.
  std::vector<Sums> before_;  // Each block, and the end.
  uint32_t core_ = 0;
  uint32_t titled_article_ = 0;
  std::optional<uint32_t> title_;
};

}  // namespace pith
