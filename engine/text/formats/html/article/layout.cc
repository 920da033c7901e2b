#include "engine/text/formats/html/article/layout.h"

#include <algorithm>
#include <utility>

#include "engine/text/characters.h"
#include "engine/text/formats/html/entity.h"
#include "engine/text/formats/html/hints.h"
#include "engine/text/sentences/marks.h"

namespace pith {
namespace {

constexpr size_t kLongestTitle = 300;
constexpr size_t kDescribedBytes = 30;

// Less the spaces and punctuation, which a page's head often writes otherwise.
void KeepLetters(std::string_view text, std::string& letters) {
  letters.clear();
  for (size_t at = 0; at < text.size();) {
    const auto [code, size] = CharacterAt(text, at);
    if (IsWordCharacter(code)) {
      size == 1 ? letters += static_cast<char>(code | 0x20)
                : letters.append(text, at, size);
    }
    at += size;
  }
}

double MassOf(std::string_view text, size_t link_bytes) {
  constexpr double kFullLine = 100;
  const double bytes = text.size() - link_bytes;
  return bytes * std::min(1.0, bytes / kFullLine) *
         (HasFinalStop(text) ? 1 : 0.5);
}

}  // namespace

Layout::Layout(const Page& page)
    : page_(page),
      description_(
          DecodeEntities(Trim(page.description).substr(0, 8 * kDescribedBytes))
              .substr(0, kDescribedBytes)),
      boxes_(page.elements.size()) {
  FindExtents();
  FindTitle();
  Weigh();
  Suspect();
  FindTitledArticle();
  FindCore();
  RelateToCore();
  Suspect();  // Now that the core clears the elements around it.
}

uint32_t Layout::ContainerOf(uint32_t block) const {
  const Box& box = BoxOf(block);
  return box.Blocks() > 1 ? page_.places[block].element : box.wider;
}

bool Layout::IsDescribed(uint32_t block) const {
  return description_.size() == kDescribedBytes &&
         page_.prose.TextOf(page_.prose.blocks()[block])
             .starts_with(description_);
}

Layout::Sums Layout::SumOf(uint32_t first, uint32_t end) const {
  if (first >= end) return {};
  const Sums& before = before_[first];
  const Sums& after = before_[end];
  return {after.bytes - before.bytes, after.link_bytes - before.link_bytes,
          after.link_blocks - before.link_blocks, after.mass - before.mass,
          after.clean_mass - before.clean_mass};
}

double Layout::ShareOf(const Box& box) const {
  return SumOf(box).mass / (before_.back().mass + 1e-9);
}

void Layout::FindExtents() {
  for (uint32_t block = 0; block < page_.places.size(); ++block) {
    Box& box = boxes_[page_.places[block].element];
    box.first = std::min(box.first, block);
    box.end = block + 1;
  }
  // Siblings come in order, so each parent need only remember its last child.
  std::vector<uint32_t> later_child(boxes_.size());
  std::vector<uint32_t> later_twin(boxes_.size());
  for (uint32_t i = boxes_.size() - 1; i > 0; --i) {
    Box& box = boxes_[i];
    const Element& element = page_.elements[i];
    if (box.end == 0) {
      box.first = 0;
      continue;
    }
    Box& parent = boxes_[element.parent];
    parent.first = std::min(parent.first, box.first);
    parent.end = std::max(parent.end, box.end);
    if (box.Blocks() == 1) continue;
    const uint32_t later = std::exchange(later_child[element.parent], i);
    if (later != 0 && page_.elements[later].style == element.style) {
      box.twins = boxes_[later].twins + 1;
      later_twin[i] = later;
    }
  }
  for (uint32_t i = 1; i < boxes_.size(); ++i) {
    Box& box = boxes_[i];
    const Element& element = page_.elements[i];
    const Box& parent = boxes_[element.parent];
    const bool narrower = box.Blocks() < parent.Blocks();
    box.wider = narrower ? element.parent : parent.wider;
    box.level = parent.level + narrower;
    box.hints = parent.hints | element.hints;
    box.path = IsA(element.tag, kBlockTag)
                   ? parent.path * 0x9E3779B1 + element.style
                   : parent.path;
    if (later_twin[i] != 0) boxes_[later_twin[i]].twins = box.twins;
  }
}

void Layout::FindTitle() {
  constexpr size_t kFewestLetters = 8;
  std::string titles;
  KeepLetters(DecodeEntities(page_.title.substr(0, kLongestTitle)) +
                  DecodeEntities(page_.social_title.substr(0, kLongestTitle)),
              titles);
  std::string letters;
  size_t best = 0;
  for (uint32_t i = 0; i < page_.places.size(); ++i) {
    const Block& block = page_.prose.blocks()[i];
    const std::string_view text = page_.prose.TextOf(block);
    const bool heading = block.kind == BlockKind::kHeading;
    if (text.size() > kLongestTitle || (!heading && !block.IsProse())) continue;
    size_t score = block.level != 1                 ? 0
                   : page_.places[i].link_bytes > 0 ? 1
                                                    : 2;
    if (text.size() >= kFewestLetters && text.size() < 2 * titles.size()) {
      KeepLetters(text, letters);
      // The site's name is in the title too, but is the lesser part of it.
      if (letters.size() >= kFewestLetters &&
          letters.size() * 5 >= titles.size() && titles.contains(letters)) {
        score = letters.size() * (block.level == 1 ? 3 : heading ? 2 : 1);
      }
    }
    if (score <= best) continue;
    best = score;
    title_ = i;
  }
}

void Layout::Weigh() {
  before_.reserve(page_.places.size() + 1);
  Sums sums;
  for (uint32_t i = 0; i < page_.places.size(); ++i) {
    before_.push_back(sums);
    const Block& block = page_.prose.blocks()[i];
    const std::string_view text = page_.prose.TextOf(block);
    const uint32_t link_bytes = page_.places[i].link_bytes;
    sums.bytes += text.size();
    sums.link_bytes += link_bytes;
    sums.link_blocks += link_bytes * 2 > text.size();
    if (block.IsProse()) sums.mass += MassOf(text, link_bytes);
  }
  before_.push_back(sums);
}

// What holds the title, or most of the prose, is the page's frame whatever it
// is called. Only comments often outweigh their article.
void Layout::Suspect() {
  constexpr double kSuspectWeight = 0.1;
  constexpr double kLongestNotice = 600;
  for (uint32_t i = 1; i < boxes_.size(); ++i) {
    Box& box = boxes_[i];
    const Element& element = page_.elements[i];
    box.suspect = boxes_[element.parent].suspect;
    box.furniture_share = boxes_[element.parent].furniture_share;
    if (!(element.hints & kFurniture) || box.junction == i ||
        (title_ && box.Holds(*title_)))
      continue;
    box.furniture_share = ShareOf(box);
    const bool notice = (element.hints & (kPromptHint | kFooterHint)) &&
                        SumOf(box).mass < kLongestNotice;
    box.suspect |= box.furniture_share < 0.5 || notice ||
                   (element.hints & kCommentsHint) ||
                   element.tag == "aside"_tag || element.tag == "footer"_tag;
  }
  for (uint32_t i = 0; i < page_.places.size(); ++i) {
    before_[i + 1].clean_mass =
        before_[i].clean_mass + (before_[i + 1].mass - before_[i].mass) *
                                    (BoxOf(i).suspect ? kSuspectWeight : 1);
  }
}

void Layout::FindTitledArticle() {
  constexpr double kLeastShare = 0.15;
  if (!title_) return;
  uint32_t element = page_.places[*title_].element;
  while (element != 0 && (page_.elements[element].tag != "article"_tag ||
                          ShareOf(boxes_[element]) < kLeastShare)) {
    element = page_.elements[element].parent;
  }
  titled_article_ = element;
}

// Each block votes for the three elements around it, the nearest most.
void Layout::FindCore() {
  std::vector<double> votes(boxes_.size());
  for (uint32_t i = 0; i < page_.places.size(); ++i) {
    double vote = SumOf(i, i + 1).clean_mass;
    if (vote == 0) continue;
    uint32_t element = ContainerOf(i);
    for (int step = 0; step < 3; ++step, vote /= 2) {
      votes[element] += vote;
      if (boxes_[element].level == 0) break;
      element = boxes_[element].wider;
    }
  }
  double best = 0;
  for (uint32_t i = 0; i < boxes_.size(); ++i) {
    if (votes[i] == 0) continue;
    const Box& box = boxes_[i];
    const Sums sums = SumOf(box);
    double score = votes[i] * (1 - sums.link_bytes / sums.bytes);
    if (box.hints & kBodyHint) score *= 1.5;
    if (!TitledArticle().Holds(box.first) ||
        !TitledArticle().Holds(box.end - 1))
      score /= 3;
    if (title_ && box.end <= *title_) {
      score /= 2;
    } else if (title_) {
      constexpr double kStandfirst = 500;
      score *= 1 + 2 / (1 + SumOf(*title_, box.first).clean_mass / kStandfirst);
    }
    if (score <= best) continue;
    best = score;
    core_ = i;
  }
}

void Layout::RelateToCore() {
  for (uint32_t i = core_; i != 0; i = page_.elements[i].parent) {
    boxes_[i].junction = i;
  }
  for (uint32_t i = 1; i < boxes_.size(); ++i) {
    Box& box = boxes_[i];
    if (box.junction == i) continue;
    const Box& parent = boxes_[page_.elements[i].parent];
    box.junction = parent.junction;
    box.apart = parent.apart | page_.elements[i].hints;
    box.most_twins = std::max(parent.most_twins, box.twins);
  }
}

}  // namespace pith
