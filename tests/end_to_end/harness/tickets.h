// The sample corpus of support tickets, for tests that train.
#pragma once

#include <string>

#include "tests/end_to_end/harness/harness.h"

namespace pith::testing {

inline constexpr int kTickets = 60;

// The command that imports the sample, `copies` times over.
inline Arguments ImportTickets(const std::string& corpus, int copies = 1) {
  Arguments arguments = {"corpus", "import", corpus, "--json"};
  arguments.insert(arguments.end(), copies, SourcePath("samples/tickets.csv"));
  return arguments;
}

// The command that trains a model in a moment.
inline Arguments TrainClassic(const std::string& model,
                              const std::string& corpus = "tickets") {
  return {"train", model, "--kind", "classic", "--json", "--corpus", corpus};
}

// A ticket that is not in the sample. A model trained there picks the fix.
inline const Setting kNewTicket = {
    .input =
        "Good morning, Noor here, writing from the laundry. The scanner keeps "
        "restarting. I can send a photo of the scanner if that would help. A "
        "technician visited the laundry in the afternoon. We traced the fault "
        "to a loose connector. We reseated the connector and it has worked "
        "since. Thank you for your patience with the scanner."};

}  // namespace pith::testing
