#include "engine/text/formats/html/article/evidence.h"

#include <algorithm>
#include <bit>
#include <cassert>

#include "engine/text/characters.h"
#include "engine/text/formats/html/hints.h"
#include "engine/text/keywords.h"
#include "engine/text/lanes.h"
#include "engine/text/sentences/marks.h"

namespace pith {
namespace {

// Furniture gives itself away in its first words.
constexpr size_t kStartBytes = 240;

enum Cue : uint32_t { kLegal = 1, kAppeal = 2, kAbout = 4 };

// Model-written, in the web's commonest languages that Latin letters write.
constexpr Keywords<512> kCues = {
    {kLegal,
     "cookie* privacy copyright reserved javascript browser* consent terms "
     "datenschutz* einwilligung vorbehalten impressum confidentialit* "
     "navigateur privacidad derechos reservados captcha recaptcha akismet spam "
     "copyrighted permission trademark* affiliate commission provision "
     "disclosure"},
    {kAppeal,
     "subscri* newsletter* click follow share sign signup login register "
     "donate inbox email mail contact please facebook twitter instagram "
     "whatsapp abonn abonnier* abonnez* anmelden registrier* klicken teilen "
     "folgen bitte spenden kontakt inscrivez partager cliquez suivez suscr "
     "compartir subskryp* mitglied member members membership support "
     "supporting telegram podcast"},
    {kAbout,
     "comment comments commentaire* comentario* kommentar* reply antworten "
     "related posted published updated tagged tags filed photo photos foto "
     "fotos bild image credit getty advertisement anzeige werbung sponsored "
     "reporting editing contributed weiterlesen lesen read lire leer artikel "
     "article articles beitrag schlagw autor author quelle source titelbild "
     "bilder imagen fuente fonte auch interessier* also more mehr aussi tambi"},
};

struct Cues {
  int legal = 0;
  int appeal = 0;
  int about = 0;
  int labels = 0;  // Those before a colon, as in "Photo: ".
};

Cues CuesOf(std::string_view text) {
  const auto letters = [](Lanes lanes) {
    return Within(lanes | 0x20, 'a', 'z');
  };
  Cues cues;
  text = text.substr(0, kStartBytes);
  size_t begin = 0;
  uint64_t in_word = 0;
  for (size_t at = 0; at <= text.size(); at += sizeof(Lanes)) {
    const uint64_t word = Bits(letters(LoadLanes(text, at)));
    for (uint64_t edges = (word ^ (word << 1 | in_word)) & 0xFFFF; edges != 0;
         edges &= edges - 1) {
      const size_t edge = at + std::countr_zero(edges);
      if (word >> (edge - at) & 1) {
        begin = edge;
      } else if (edge - begin >= 4) {
        const uint32_t cue = kCues.Find(text.substr(begin, edge - begin));
        cues.legal += cue == kLegal;
        cues.appeal += cue == kAppeal;
        cues.about += cue == kAbout;
        cues.labels += cue != 0 && text.substr(edge).starts_with(':');
      }
    }
    in_word = word >> 15;
  }
  return cues;
}

template <typename Test>
int CountBytes(std::string_view text, Test test) {
  int count = 0;
  for (size_t at = 0; at < text.size(); at += sizeof(Lanes)) {
    count += std::popcount(Bits(test(LoadLanes(text, at))));
  }
  return count;
}

double Ratio(double part, double whole) { return part / (whole + 1e-9); }

}  // namespace

class Witness::List {
 public:
  template <typename... Values>
  void Add(Values... values) {
    ((evidence_[size_++] = static_cast<float>(values)), ...);
  }

  const Evidence& evidence() const {
    assert(size_ <= evidence_.size());
    return evidence_;
  }

 private:
  Evidence evidence_ = {};
  size_t size_ = 0;
};

Witness::Witness(const Page& page, const Layout& layout)
    : page_(page),
      layout_(layout),
      core_(layout[layout.core()]),
      page_mass_(layout.SumOf(layout[0]).clean_mass),
      core_mass_(layout.SumOf(core_).clean_mass) {
  const uint32_t count = page.places.size();
  headings_.reserve(count);
  uint32_t heading = count;
  for (uint32_t i = 0; i < count; ++i) {
    const Block& block = page.prose.blocks()[i];
    headings_.push_back(heading);
    if (block.kind == BlockKind::kHeading) heading = i;
    if (!block.IsProse()) continue;
    const double mass = layout.SumOf(i, i + 1).clean_mass;
    Kin& kin = kin_[layout.BoxOf(i).path];
    kin.mass += mass;
    kin.core_mass += core_.Holds(i) ? mass : 0;
    ++kin.blocks;
    ++repeats_[page.prose.TextOf(block).substr(0, 64)];
  }
}

Evidence Witness::On(uint32_t block) const {
  List list;
  const Box& box = layout_.BoxOf(block);
  for (int hint = 0; hint < kWeighedHints; ++hint)
    list.Add(box.apart >> hint & 1);
  list.Add(std::popcount(box.apart & kFurniture), box.suspect,
           box.furniture_share, (box.hints & kBodyHint) != 0,
           (core_.hints & ~box.hints & kBodyHint) != 0,
           (core_.hints & ~box.hints & kArticleHint) != 0, box.most_twins,
           layout_.TitledArticle().Holds(block));
  OnText(block, list);
  OnContainers(block, list);
  OnPosition(block, list);
  OnNeighbours(block, list);
  return list.evidence();
}

void Witness::OnText(uint32_t block, List& list) const {
  const std::string_view text = page_.prose.TextOf(page_.prose.blocks()[block]);
  const Placement& place = page_.places[block];
  const std::string_view start = text.substr(0, kStartBytes);
  const auto share = [&](uint8_t first, uint8_t last) {
    return Ratio(
        CountBytes(start,
                   [&](Lanes lanes) { return Within(lanes, first, last); }),
        start.size());
  };
  const char32_t mark = FinalMark(text);
  const Tag inner = page_.elements[place.element].tag;
  const Cues cues = CuesOf(text);
  list.Add(
      text.size(), Ratio(place.link_bytes, text.size()), IsStop(mark),
      mark == ':',
      text.substr(text.size() - std::min<size_t>(text.size(), 24)).find("…") !=
              std::string_view::npos ||
          text.ends_with("...") || text.ends_with("...]"),
      share('0', '9'), share('A', 'Z'),
      start.contains("©") ||
          start.find_first_of("@|") != std::string_view::npos,
      cues.legal, cues.appeal, cues.about, repeats_.at(text.substr(0, 64)),
      layout_.IsDescribed(block), place.tag == "p"_tag, place.tag == "li"_tag,
      place.quotes > 0,
      inner == "em"_tag || inner == "i"_tag || inner == "small"_tag,
      inner == "strong"_tag || inner == "b"_tag, place.by_image, cues.labels,
      mark == '?' || mark == '!', start.contains(" / ") || text.ends_with(')'));
}

void Witness::OnContainers(uint32_t block, List& list) const {
  const Box& container = layout_[layout_.ContainerOf(block)];
  for (const Box* box : {&container, &layout_[container.wider]}) {
    const Layout::Sums sums = layout_.SumOf(*box);
    list.Add(
        Ratio(sums.clean_mass, core_mass_), Ratio(sums.link_bytes, sums.bytes),
        Ratio(sums.link_blocks, box->Blocks()), Ratio(sums.mass, sums.bytes));
  }
  const Kin& kin = kin_.at(layout_.BoxOf(block).path);
  list.Add(container.Blocks(), Ratio(kin.mass, page_mass_),
           Ratio(kin.core_mass, core_mass_), Ratio(kin.mass, kin.blocks),
           Ratio(core_mass_, page_mass_));
}

void Witness::OnPosition(uint32_t block, List& list) const {
  const Box& box = layout_.BoxOf(block);
  const Box& junction = layout_[box.junction];
  const bool before = block < core_.first;
  const Layout::Sums between = before ? layout_.SumOf(block + 1, core_.first)
                                      : layout_.SumOf(core_.end, block);
  const Layout::Sums joined = layout_.SumOf(junction);
  list.Add(before ? -1 : block >= core_.end, core_.level - junction.level,
           layout_[layout_.ContainerOf(block)].level - junction.level,
           between.link_blocks, Ratio(between.mass, core_mass_),
           Ratio(joined.link_bytes, joined.bytes),
           Ratio(layout_.SumOf(block + 1, core_.end).clean_mass, core_mass_));
  const std::optional<uint32_t> title = layout_.title();
  const uint32_t start = title.value_or(core_.first);
  list.Add(
      !title           ? 0
      : block > *title ? 1
                       : -1,
      Ratio(layout_.SumOf(start, block).clean_mass, core_mass_),
      layout_.SumOf(start, block).link_blocks,
      // Whether it shares a smaller element with the title than with the core.
      title &&
          layout_[layout_[layout_.ContainerOf(block)].wider].Holds(*title));
}

void Witness::OnNeighbours(uint32_t block, List& list) const {
  const uint32_t count = page_.places.size();
  constexpr uint32_t kNear = 3;
  for (const Layout::Sums& near :
       {layout_.SumOf(block - std::min(block, kNear), block),
        layout_.SumOf(block + 1, std::min(block + 1 + kNear, count))}) {
    list.Add(near.clean_mass, near.link_blocks);
  }
  const uint32_t heading = headings_[block];
  const bool headed = heading != count && heading != layout_.title();
  const Cues cues =
      headed ? CuesOf(page_.prose.TextOf(page_.prose.blocks()[heading]))
             : Cues{};
  list.Add(headed && page_.places[heading].link_bytes > 0,
           cues.legal + cues.appeal + cues.about);
}

}  // namespace pith
