// Who wrote which lines of a mail's body.
#pragma once

#include <cstdint>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "engine/text/document.h"

namespace pith {

// A line that is not blank.
struct MailLine {
  std::string_view text;  // Trimmed, and without its quoting marks.
  uint8_t depth = 0;      // Of quoting.
  uint8_t indent = 0;
  bool after_blank = false;
  // What joins it to the next line in flowed text: " " or "". Otherwise "\n".
  std::string_view end = "\n";
  // Markup may tell. Lines that are no content become kOther.
  BlockKind kind = BlockKind::kParagraph;
  uint8_t level = 0;
};

// Lines in a row by one author.
struct Contribution {
  std::span<MailLine> lines;
  std::string author;        // Empty if it is not clear.
  std::string_view subject;  // If a pasted header before it gives one.
  bool quoted;
};

// Parts the lines by their authors. Attributions and pasted headers are in
// none.
std::vector<Contribution> ContributionsOf(std::span<MailLine> lines,
                                          const std::string& sender);

// Whether plain text quotes or forwards a mail near its start.
bool IsReply(std::string_view text);

}  // namespace pith
