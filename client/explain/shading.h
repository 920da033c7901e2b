// What the page and the terminal both show.
#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "pith/v1/summaries.pb.h"

namespace pith::client {

// A sentence of the source, or what lies between two.
struct Stretch {
  enum Kind { kChosen, kPassedOver, kBetween, kHeading };

  Kind kind;
  std::string_view text;
  int sentence = -1;  // Into the explanation's sentences.
  // The share of sentences that score lower, since each method has its own
  // scale.
  double shade = 0;
};

// Each document in order, viewing the request and the response: the whole of a
// text, or the prose and headings of a page or a mail.
std::vector<std::vector<Stretch>> Shade(const v1::SummarizeRequest& request,
                                        const v1::Explanation& explanation);

// Such as "hmm with default@1".
std::string MethodName(const v1::SummarizeResponse& response);

std::string Describe(const v1::Topic& topic);

}  // namespace pith::client
