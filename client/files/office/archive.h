#pragma once

#include <cstddef>
#include <memory>
#include <optional>
#include <string>
#include <string_view>

#include <absl/container/flat_hash_map.h>

namespace pith::client {

// A ZIP file in memory, as Office's files are. It views the bytes.
class Archive {
 public:
  // Fails if it is damaged.
  explicit Archive(std::string_view bytes);

  bool Has(const std::string& name) const { return entries_.contains(name); }

  // None if there is no such member. Fails if it is damaged, and once all that
  // was unpacked passes the limit of CheckSize.
  std::optional<std::string> Read(const std::string& name);

 private:
  struct Entry {
    uint64_t offset;
    uint64_t number;
  };

  std::unique_ptr<void, int (*)(void*)> zip_;
  absl::flat_hash_map<std::string, Entry> entries_;
  size_t unpacked_ = 0;
};

}  // namespace pith::client
