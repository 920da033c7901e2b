// Any bytes, as a corpus file, are refused or give cases that can be sent.
#include <sys/mman.h>
#include <unistd.h>

#include <cstdint>
#include <cstdlib>

#include "client/corpus/cases.h"
#include "client/failure.h"

extern "C" int LLVMFuzzerTestOneInput(const uint8_t* data, size_t size) {
  static const int file = memfd_create("corpus", 0);
  if (ftruncate(file, 0) != 0 || pwrite(file, data, size, 0) < 0) std::abort();
  const auto check = [](const pith::v1::Case& item,
                        const std::string& /*origin*/) {
    // Parsing fails for text that is not UTF-8.
    if (!pith::v1::Case().ParseFromString(item.SerializeAsString())) {
      std::abort();
    }
  };
  try {
    pith::client::ReadCases(fmt::format("/dev/fd/{}", file),
                            {.no_quotes = size % 8 == 0}, check);
  } catch (const pith::client::Failure& failure) {
    if (*failure.what() == '\0') std::abort();
  }
  return 0;
}
