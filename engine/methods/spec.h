// A method as users write it: "nmf", or "nmf:weighting=binary,rank=5".
#pragma once

#include <span>
#include <string>
#include <string_view>
#include <vector>

#include <absl/status/statusor.h>

namespace pith {

// Reading an option never fails: the first fault is kept for Check(), so that a
// method reads its options in one designated initializer.
class Spec {
 public:
  static absl::StatusOr<Spec> Parse(std::string_view text);

  const std::string& name() const { return name_; }

  // Replaces the option, or adds it.
  void Set(const std::string& key, const std::string& value);
  std::string ToString() const;

  std::string Text(std::string_view key, std::string_view otherwise);
  int Integer(std::string_view key, int otherwise, int least, int most);
  double Real(std::string_view key, double otherwise, double least,
              double most);
  // The index of the option's value among `names`.
  size_t Choice(std::string_view key, size_t otherwise,
                std::span<const std::string_view> names);

  // Records a fault that only the method can see.
  void Refuse(absl::Status fault) { fault_.Update(std::move(fault)); }

  // Fails if a value was bad, or if an option was given that nobody read.
  absl::Status Check() const;

 private:
  struct Option {
    std::string key;
    std::string value;
  };

  const std::string* Find(std::string_view key);
  void RefuseValue(std::string_view key, std::string_view value,
                   const std::string& wanted);

  std::string name_;
  std::vector<Option> options_;
  std::vector<std::string> known_keys_;
  absl::Status fault_;
};

}  // namespace pith
