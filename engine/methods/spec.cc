#include "engine/methods/spec.h"

#include <algorithm>
#include <utility>

#include <absl/strings/ascii.h>
#include <absl/strings/numbers.h>
#include <absl/strings/str_split.h>
#include <fmt/format.h>

#include "engine/quote.h"

namespace pith {
namespace {

// What stands before the first `separator`, and after it, without white space.
std::pair<std::string, std::string> SplitOnce(const std::string& text,
                                              char separator) {
  std::pair<std::string, std::string> parts =
      absl::StrSplit(text, absl::MaxSplits(separator, 1));
  absl::StripAsciiWhitespace(&parts.first);
  absl::StripAsciiWhitespace(&parts.second);
  return parts;
}

}  // namespace

absl::StatusOr<Spec> Spec::Parse(std::string_view text) {
  constexpr size_t kMostBytes = 1024;
  if (text.size() > kMostBytes) {
    return absl::InvalidArgumentError(fmt::format(
        "method {} is longer than {} bytes", Quote(text), kMostBytes));
  }
  Spec spec;
  const auto [name, options] = SplitOnce(std::string(text), ':');
  spec.name_ = name;
  for (const auto option : absl::StrSplit(options, ',', absl::SkipEmpty())) {
    const auto [key, value] = SplitOnce(std::string(option), '=');
    if (key.empty() || value.empty()) {
      return absl::InvalidArgumentError(
          fmt::format("method {}: write options as key=value, as in nmf:rank=5",
                      Quote(text)));
    }
    if (std::ranges::contains(spec.options_, key, &Option::key)) {
      return absl::InvalidArgumentError(fmt::format(
          "method {}: give option {} only once", Quote(text), Quote(key)));
    }
    spec.options_.push_back({key, value});
  }
  return spec;
}

void Spec::Set(const std::string& key, const std::string& value) {
  std::erase_if(options_, [&](const Option& one) { return one.key == key; });
  options_.push_back({key, value});
}

std::string Spec::ToString() const {
  std::string text = name_;
  for (char separator = ':'; const auto& [key, value] : options_) {
    text += fmt::format("{}{}={}", std::exchange(separator, ','), key, value);
  }
  return text;
}

std::string Spec::Text(std::string_view key, std::string_view otherwise) {
  const std::string* value = Find(key);
  return value ? *value : std::string(otherwise);
}

int Spec::Integer(std::string_view key, int otherwise, int least, int most) {
  const std::string* value = Find(key);
  if (!value) return otherwise;
  int number = 0;
  if (absl::SimpleAtoi(*value, &number) && number >= least && number <= most) {
    return number;
  }
  RefuseValue(key, *value,
              fmt::format("a whole number from {} to {}", least, most));
  return otherwise;
}

double Spec::Real(std::string_view key, double otherwise, double least,
                  double most) {
  const std::string* value = Find(key);
  if (!value) return otherwise;
  double number = 0;
  if (absl::SimpleAtod(*value, &number) && number >= least && number <= most) {
    return number;
  }
  RefuseValue(key, *value, fmt::format("a number from {} to {}", least, most));
  return otherwise;
}

size_t Spec::Choice(std::string_view key, size_t otherwise,
                    std::span<const std::string_view> names) {
  const std::string* value = Find(key);
  if (!value) return otherwise;
  const auto found = std::ranges::find(names, *value);
  if (found != names.end()) return found - names.begin();
  RefuseValue(key, *value, fmt::format("one of {}", fmt::join(names, ", ")));
  return otherwise;
}

absl::Status Spec::Check() const {
  for (const Option& option : options_) {
    if (std::ranges::contains(known_keys_, option.key)) continue;
    return absl::InvalidArgumentError(fmt::format(
        "method {} has no option {}; {}", name_, Quote(option.key),
        known_keys_.empty()
            ? "it takes none"
            : fmt::format("it takes {}", fmt::join(known_keys_, ", "))));
  }
  return fault_;
}

const std::string* Spec::Find(std::string_view key) {
  known_keys_.emplace_back(key);
  const auto found = std::ranges::find(options_, key, &Option::key);
  return found == options_.end() ? nullptr : &found->value;
}

void Spec::RefuseValue(std::string_view key, std::string_view value,
                       const std::string& wanted) {
  Refuse(absl::InvalidArgumentError(
      fmt::format("method {}: {} cannot be {}; give {}", name_, key,
                  Quote(value), wanted)));
}

}  // namespace pith
