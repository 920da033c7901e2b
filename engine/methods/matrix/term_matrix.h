// A document as a matrix: a row for each sentence, and a column for each
// TermId. It is the transpose of the papers' A. Stop words have no entries.
#pragma once

#include "engine/methods/matrix/sparse.h"
#include "engine/methods/spec.h"
#include "engine/text/document.h"

namespace pith {

// Lee, Park, Ahn and Kim (2009), equations 13 to 20. tf is a term's count in a
// sentence, and max the sentence's largest tf.
enum class Weighting {
  kNone,       // tf
  kBinary,     // 1
  kAugmented,  // 0.5 + 0.5 tf / max
  kLog,        // log(1 + tf)
  // Those four again, times log(sentences / sentences that hold the term).
  kOrdinary,
  kModifiedBinary,
  kOrdinaryAugmented,
  kOrdinaryLog,
};

// The spec's option `weighting`.
Weighting ReadWeighting(Spec& spec, Weighting otherwise);

SparseMatrix TermMatrix(const Document& document, Weighting weighting);

}  // namespace pith
