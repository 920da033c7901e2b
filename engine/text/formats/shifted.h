// Superscripts, subscripts and footnote marks. Written like other text, they
// would turn 10⁶ into 106.
#pragma once

#include <cstddef>
#include <string>
#include <string_view>
#include <vector>

#include "engine/text/formats/prose.h"

namespace pith {

enum class Shift : uint8_t {
  kNone,
  kLowered,
  kRaised,
  kNoteLink,    // A link to a footnote.
  kRaisedLink,  // Raised, and the whole of a link.
};

// Adds marked-up text to prose, so that no markup changes a number. Shifted
// text is held back until its end shows what it is.
class InlineWriter {
 public:
  explicit InlineWriter(Prose& prose) : prose_(prose) {}

  // Takes what Prose::Append does.
  void Add(std::string_view text, size_t begin, size_t end, Shift shift);

  // Says that something was left out here, which parts the digits around it.
  void Omit() {
    Flush();
    omitted_ = true;
  }

  // Writes what is held back. Call it before any other use of the prose.
  void Flush() {
    if (!held_.empty()) WriteHeld();
  }

 private:
  struct Run {
    size_t size;  // Of its text in held_.
    size_t begin;
    size_t end;
  };

  void WriteHeld();
  void WriteRuns(std::string_view (*form_of)(std::string_view character));
  char32_t Last() const;

  Prose& prose_;
  bool omitted_ = false;
  Shift shift_ = Shift::kNone;  // Of what is held.
  std::string held_;
  std::vector<Run> runs_;
};

}  // namespace pith
