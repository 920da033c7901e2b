#pragma once

#include <ostream>
#include <string>
#include <string_view>
#include <vector>

namespace pith::testing {

// A JSON value. Whatever is malformed, missing or of another type throws, which
// fails the test.
class Json {
 public:
  explicit Json(std::string_view text);

  bool has(std::string_view key) const;
  Json operator[](std::string_view key) const;
  Json operator[](size_t index) const { return items().at(index); }
  std::vector<Json> items() const;
  std::vector<std::string> keys() const;
  size_t size() const { return items().size(); }

  std::string string() const;
  double number() const;
  int integer() const;
  bool boolean() const;

  const std::string& text() const { return text_; }  // Without white space.

  bool operator==(const Json&) const = default;
  friend std::ostream& operator<<(std::ostream& out, const Json& json) {
    return out << json.text_;
  }

 private:
  std::string text_;
};

std::vector<Json> JsonLines(std::string_view text);

// Of a pair or a system.
inline double F(const Json& scores, std::string_view metric = "rouge-1") {
  return scores["metrics"][metric]["f"].number();
}

}  // namespace pith::testing
