#include "client/files/office/archive.h"

#include <array>
#include <cstdio>

#include <minizip/unzip.h>

#include "client/failure.h"
#include "client/files/input.h"

namespace pith::client {
namespace {

[[noreturn]] void Damaged() {
  throw Failure(
      "its ZIP data is damaged, cut short or has a password; copy or save it "
      "again");
}

unzFile Open(std::string_view bytes) {
  zlib_filefunc64_def files;
  fill_fopen64_filefunc(&files);
  files.zopen64_file = [](void*, const void* path, int) -> void* {
    const auto& all = *static_cast<const std::string_view*>(path);
    return fmemopen(const_cast<char*>(all.data()), all.size(), "rb");
  };
  return unzOpen2_64(&bytes, &files);
}

}  // namespace

Archive::Archive(std::string_view bytes) : zip_(Open(bytes), unzClose) {
  if (zip_ == nullptr) Damaged();
  for (int step = unzGoToFirstFile(zip_.get()); step == UNZ_OK;
       step = unzGoToNextFile(zip_.get())) {
    std::array<char, 512> name{};
    unz64_file_pos place;
    unzGetCurrentFileInfo64(zip_.get(), nullptr, name.data(), name.size() - 1,
                            nullptr, 0, nullptr, 0);
    unzGetFilePos64(zip_.get(), &place);
    entries_[name.data()] = {place.pos_in_zip_directory, place.num_of_file};
  }
}

std::optional<std::string> Archive::Read(const std::string& name) {
  const auto entry = entries_.find(name);
  if (entry == entries_.end()) return std::nullopt;
  const unz64_file_pos place{entry->second.offset, entry->second.number};
  if (unzGoToFilePos64(zip_.get(), &place) != UNZ_OK ||
      unzOpenCurrentFile(zip_.get()) != UNZ_OK)
    Damaged();
  std::string bytes;
  std::array<char, 16 << 10> block{};
  for (int size; (size = unzReadCurrentFile(zip_.get(), block.data(),
                                            block.size())) != 0;) {
    if (size < 0) Damaged();
    CheckSize("unpacked", unpacked_ += size);
    bytes.append(block.data(), size);
  }
  if (unzCloseCurrentFile(zip_.get()) != UNZ_OK) Damaged();
  return bytes;
}

}  // namespace pith::client
