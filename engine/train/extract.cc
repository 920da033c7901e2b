#include "engine/train/extract.h"

#include <algorithm>

#include <fmt/format.h>

#include "engine/quote.h"
#include "engine/text/characters.h"
#include "engine/text/passage.h"

namespace pith {
namespace {

// A text without its white space.
struct Squeezed {
  explicit Squeezed(std::string_view source) {
    for (size_t at = 0; at < source.size();) {
      const auto [code, size] = CharacterAt(source, at);
      for (const size_t end = at + size; at < end; ++at) {
        if (IsSpace(code)) continue;
        text += source[at];
        origins.push_back(at);
      }
    }
  }

  std::string text;
  std::vector<uint32_t> origins;  // Of each byte, in the source.
};

// Which bytes of a document's sources the passages stand for.
class Coverage {
 public:
  explicit Coverage(const Document& document) : sources_(document.sources) {
    for (const Source& source : sources_) {
      covered_.emplace_back(source.text.size());
    }
  }

  // Marks the passage's first occurrence that is not marked yet, so that a
  // passage given twice stands for two. False if it does not occur at all.
  bool Add(std::string_view passage) {
    bool occurs = false;
    for (size_t s = 0; s < sources_.size(); ++s) {
      const std::string_view text = sources_[s].text;
      for (size_t at = text.find(passage); at != text.npos;
           at = text.find(passage, at + passage.size())) {
        occurs = true;
        if (Mark(s, at, at + passage.size())) return true;
      }
    }
    return occurs || AddSqueezed(Squeezed(passage).text);
  }

  bool CoversMostOf(size_t source, const Passage& passage) const {
    const auto bytes = covered_[source].begin();
    return 2 * std::count(bytes + passage.begin, bytes + passage.end, true) >
           passage.end - passage.begin;
  }

 private:
  bool AddSqueezed(std::string_view passage) {
    bool occurs = passage.empty();
    for (size_t s = 0; s < sources_.size() && !passage.empty(); ++s) {
      if (squeezed_.size() == s) squeezed_.emplace_back(sources_[s].text);
      const auto& [text, origins] = squeezed_[s];
      for (size_t at = text.find(passage); at != text.npos;
           at = text.find(passage, at + passage.size())) {
        occurs = true;
        if (Mark(s, origins[at], origins[at + passage.size() - 1] + 1)) {
          return true;
        }
      }
    }
    return occurs;
  }

  // False if all of it was marked already.
  bool Mark(size_t source, size_t from, size_t to) {
    const auto begin = covered_[source].begin() + from;
    const auto end = covered_[source].begin() + to;
    if (std::find(begin, end, false) == end) return false;
    std::fill(begin, end, true);
    return true;
  }

  std::span<const Source> sources_;
  std::vector<std::vector<bool>> covered_;  // By source, then byte.
  std::vector<Squeezed> squeezed_;          // By source, once needed.
};

}  // namespace

absl::StatusOr<std::vector<uint32_t>> LabelByExtract(
    const Document& document, std::span<const std::string> extract) {
  Coverage coverage(document);
  for (const std::string& passage : extract) {
    if (passage.empty() || coverage.Add(passage)) continue;
    return absl::InvalidArgumentError(
        fmt::format("extract {} is not in the text; copy passages exactly",
                    Quote(passage)));
  }
  std::vector<uint32_t> labels;
  for (uint32_t i = 0; i < document.sentences.size(); ++i) {
    if (coverage.CoversMostOf(document.sentences[i].source,
                              PassageOf(document, i, Dateline::kTrim))) {
      labels.push_back(i);
    }
  }
  return labels;
}

}  // namespace pith
