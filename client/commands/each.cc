#include "client/commands/each.h"

#include <algorithm>
#include <condition_variable>
#include <exception>
#include <filesystem>
#include <map>
#include <memory>
#include <mutex>
#include <optional>
#include <thread>

#include "client/failure.h"
#include "client/json/printer.h"
#include "client/terminal/output.h"
#include "client/terminal/progress.h"

namespace pith::client {
namespace {

namespace fs = std::filesystem;

// Links to folders are not followed, since they may loop. A folder that cannot
// be listed is added as it is, and so fails in its turn.
void AddFiles(const fs::path& path, std::vector<std::string>& files) {
  std::error_code error;
  std::vector<fs::directory_entry> entries;
  for (fs::directory_iterator entry(path, error);
       entry != fs::directory_iterator(); entry.increment(error)) {
    if (!entry->path().filename().string().starts_with('.'))
      entries.push_back(*entry);
  }
  if (error) files.push_back(path);
  std::sort(entries.begin(), entries.end());
  for (const fs::directory_entry& entry : entries) {
    if (entry.is_regular_file(error)) {
      files.push_back(entry.path());
    } else if (entry.is_directory(error) && !entry.is_symlink(error)) {
      AddFiles(entry.path(), files);
    }
  }
}

struct Outcome {
  std::string text;  // The result, or why there is none.
  bool failed = false;
};

// Hands out the files to threads, and prints their outcomes in order.
class Queue {
 public:
  Queue(const std::vector<std::string>& files, bool json)
      : files_(files), json_(json) {}

  // None at the end. It waits rather than run far ahead of a slow file.
  std::optional<size_t> Take() {
    constexpr size_t kLead = 1000;
    std::unique_lock lock(mutex_);
    advanced_.wait(lock, [&] { return fatal_ || taken_ < printed_ + kLead; });
    if (fatal_ || taken_ == files_.size()) return std::nullopt;
    return taken_++;
  }

  void Put(size_t index, Outcome outcome) {
    const std::lock_guard lock(mutex_);
    waiting_.emplace(index, std::move(outcome));
    for (; const auto due = waiting_.extract(printed_); ++printed_)
      Write(due.mapped());
    progress_->Update("files", static_cast<int64_t>(printed_ + waiting_.size()),
                      std::ssize(files_));
    advanced_.notify_all();
  }

  // Call it while handling an exception.
  void Stop() {
    const std::lock_guard lock(mutex_);
    if (!fatal_) fatal_ = std::current_exception();
    advanced_.notify_all();
  }

  void Finish() const {
    if (fatal_) std::rethrow_exception(fatal_);
    if (failures_ > 0)
      throw Failure("{} of {} files failed", failures_, files_.size());
  }

 private:
  void Write(const Outcome& outcome) {
    // A new bar wipes the old, whose line is needed.
    if (ToTerminal() || (outcome.failed && !json_))
      progress_ = std::make_unique<ProgressBar>();
    failures_ += outcome.failed;
    if (!outcome.failed) {
      if (!json_ && printed_ > failures_) Print("\n");
      return PrintText(outcome.text);
    }
    if (!json_) return Note(outcome.text);
    std::string line = R"({"id":)";
    AppendJsonString(files_[printed_], line);
    line += R"(,"error":)";
    AppendJsonString(outcome.text, line);
    Print(line + "}\n");
  }

  const std::vector<std::string>& files_;
  const bool json_;
  std::mutex mutex_;
  std::condition_variable advanced_;
  std::map<size_t, Outcome> waiting_;
  size_t taken_ = 0;
  size_t printed_ = 0;
  size_t failures_ = 0;
  std::exception_ptr fatal_;
  std::unique_ptr<ProgressBar> progress_ = std::make_unique<ProgressBar>();
};

}  // namespace

void PrintForEachFile(
    const Session& session, const std::vector<std::string>& paths,
    const std::function<std::string(const std::string& path)>& result_of) {
  std::vector<std::string> files;
  for (const std::string& path : paths) AddFiles(path, files);
  if (files.empty())
    throw Failure("there is no file in {}; check the path", paths[0]);
  Queue queue(files, session.json());
  const auto outcome_of = [&](const std::string& path) -> Outcome {
    try {
      return {result_of(path)};
    } catch (const Failure& failure) {
      if (failure.code() == absl::StatusCode::kResourceExhausted) {
        return {fmt::format("{}: {}", path, failure.what()), /*failed=*/true};
      }
      // Any other code is about the daemon, and would come for every file.
      if (failure.code() != absl::StatusCode::kUnknown) throw;
      return {failure.what(), /*failed=*/true};
    }
  };
  const auto work = [&] {
    try {
      while (const std::optional<size_t> index = queue.Take())
        queue.Put(*index, outcome_of(files[*index]));
    } catch (const std::exception&) {
      queue.Stop();
    }
  };
  std::vector<std::jthread> others(
      std::min<size_t>(session.batches(), files.size()) - 1);
  for (std::jthread& other : others) other = std::jthread(work);
  work();
  others.clear();
  queue.Finish();
}

}  // namespace pith::client
