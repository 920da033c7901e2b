#pragma once

#include <optional>
#include <string>
#include <vector>

#include "client/command.h"

namespace pith::v1 {
class Budget;
}

namespace pith::client {

// --sentences, --words, --characters, --ratio, and --tokens with --tokenizer.
class BudgetFlags {
 public:
  void AddTo(std::vector<Flag>& flags);

  // Sets the request's `budget` if one of the flags was given, and fails if
  // several were. The service judges the amount.
  template <class Request>
  void Apply(Request& request) const {
    if (Given() > 0 || !tokenizer_.empty()) Fill(*request.mutable_budget());
  }

 private:
  int Given() const;
  void Fill(v1::Budget& budget) const;

  std::optional<int> sentences_;
  std::optional<int> words_;
  std::optional<int> characters_;
  std::optional<double> ratio_;
  std::optional<int> tokens_;
  std::string tokenizer_;
};

}  // namespace pith::client
