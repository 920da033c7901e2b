// Tells a speaker's name from other words before a colon.
#pragma once

#include <cstddef>
#include <string_view>

#include <absl/container/flat_hash_map.h>

namespace pith {

// In bytes. Each sentence of a turn repeats the name.
inline constexpr size_t kLongestName = 120;

// How strong the signs of a transcript must be.
enum class Signs {
  kClear,  // The text may be anything.
  kAny,    // The caller said that it is a transcript.
};

struct Turn {
  std::string_view label;  // Empty if the text does not start with one.
  std::string_view speech;
};

// Reads "label: speech". The label is a few words of any kind, and may or may
// not be a name. A time before or after it is left out.
Turn TurnOf(std::string_view text);

// Whether it is short and has no stop, as even the oddest name is and has.
bool CouldBeName(std::string_view text);

// Whether it is a name by its looks alone: "Dr. Lund", "Bo (mate)", "李明".
bool LooksLikeName(std::string_view label);

// The labels of one text. One that comes back is a name whatever it looks like.
class Cast {
 public:
  enum Verdict {
    kSpeaker,
    kUnsure,  // Somebody else may be speaking.
    kProse,   // "Note", "The plan is this"
  };

  // Takes the label of each line or cue that could have one, or "".
  void Count(std::string_view label);

  Verdict Judge(std::string_view label) const;

  bool Recurs(std::string_view label) const;

  // Whether a name is written again when its speaker goes on. If so, text
  // without a name is not the last speaker's.
  bool repeats_names() const {
    return repeats_ * 10 > labelled_ || mostly_labelled();
  }

  // Whether enough labels come back for the text to be a conversation, and no
  // glossary or form.
  bool takes_turns() const {
    return (labelled_ - counts_.size()) * 4 >= labelled_;
  }

  bool mostly_labelled() const { return labelled_ * 4 >= lines_ * 3; }

  size_t size() const { return counts_.size(); }

 private:
  absl::flat_hash_map<std::string_view, size_t> counts_;
  std::string_view last_;
  size_t lines_ = 0;
  size_t labelled_ = 0;
  size_t repeats_ = 0;
};

}  // namespace pith
