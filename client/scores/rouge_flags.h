#pragma once

#include <optional>
#include <string>
#include <vector>

#include "client/command.h"
#include "pith/v1/rouge.pb.h"

namespace pith::client {

// How `rouge` and `evaluate` score. The service judges the values.
class RougeFlags {
 public:
  void AddTo(std::vector<Flag>& flags);

  v1::RougeOptions Options() const;

 private:
  std::string mode_;
  std::vector<std::string> metrics_;
  bool stem_ = false;
  bool stop_words_ = false;
  bool split_summaries_ = false;
  std::optional<int> limit_words_;
  std::optional<int> limit_bytes_;
  std::string combine_;
  std::optional<double> alpha_;
  std::string language_;
};

}  // namespace pith::client
