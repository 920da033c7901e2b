#pragma once

#include <string>

#include "pith/v1/summaries.pb.h"

namespace pith::client {

// The text and format of a file, which goes by its extension: plain text,
// Markdown and HTML as ReadText gives them; PDF, Word and the like through a
// converter. Other binary files are refused. Failures name the file.
v1::Document ReadDocument(const std::string& path, const std::string& encoding);

}  // namespace pith::client
