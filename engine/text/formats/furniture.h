// What stands in the margins of printed pages.
#pragma once

#include <cstddef>
#include <string>
#include <string_view>

#include <absl/container/flat_hash_set.h>

namespace pith {

// The same for a running head on each of its pages, and empty for a page
// number.
std::string ShapeOfMarginLine(std::string_view line);

// Page numbers, and the headers and footers that recur at form feeds.
class Furniture {
 public:
  explicit Furniture(std::string_view text);

  bool Has(std::string_view line) const;

 private:
  absl::flat_hash_set<size_t> shapes_;
};

}  // namespace pith
