// One SQLite connection, with its prepared statements. Private to storage/.
// Failures are thrown as SQLite::Exception, which Store turns into a status.
#pragma once

#include <cstdint>
#include <filesystem>
#include <map>
#include <optional>
#include <string>
#include <string_view>
#include <type_traits>
#include <vector>

#include <SQLiteCpp/Column.h>
#include <SQLiteCpp/Database.h>
#include <SQLiteCpp/Statement.h>
#include <absl/time/time.h>

namespace pith::storage {

// Binds bytes that are not text, without copying them.
struct Blob {
  std::string_view bytes;
};

// The rows of a query.
class Rows {
 public:
  explicit Rows(SQLite::Statement& statement) : statement_(statement) {}
  Rows(const Rows&) = delete;
  ~Rows() { statement_.tryReset(); }

  bool Next() { return statement_.executeStep(); }

  SQLite::Column operator[](int column) const {
    return statement_.getColumn(column);
  }
  absl::Time Time(int column) const {
    return absl::FromUnixMillis((*this)[column].getInt64());
  }

 private:
  SQLite::Statement& statement_;
};

// The first column of the rows, until they end or pass 2 MB, which keeps a page
// under the 4 MB that gRPC's clients accept. The first row is always taken.
using Page = std::vector<std::string>;
Page PageOf(Rows&& rows);

class Connection {
 public:
  // The file must exist. Reads nothing of it yet.
  Connection(const std::filesystem::path& path, int lock_timeout_ms);

  SQLite::Database& database() { return database_; }
  bool read_only() const { return read_only_; }
  // Whether it reads a store that a write would first have to bring up to date.
  bool outdated() const { return outdated_; }
  void set_outdated() { outdated_ = true; }
  void set_lock_timeout_ms(int lock_timeout_ms) {
    lock_timeout_ms_ = lock_timeout_ms;
  }

  // Replaces the other database with this one as it is at one moment, in one
  // transaction. No writer to this one waits for it.
  void CopyTo(Connection& other);

  // Moves the log into the file, and truncates both. Needs the write turn.
  // Gives up soon if a reader needs the log, since other writers wait
  // meanwhile.
  void EmptyLog();

  // The same SQL must not be queried again while its rows are in use.
  template <class... Values>
  Rows Query(std::string_view sql, const Values&... values) {
    SQLite::Statement& statement = Prepare(sql);
    [[maybe_unused]] int index = 0;
    (Bind(statement, ++index, values), ...);
    return Rows(statement);
  }

  // The first value of the first row, if there is one.
  template <class... Values>
  std::optional<int64_t> Number(std::string_view sql, const Values&... values) {
    Rows rows = Query(sql, values...);
    return rows.Next() ? std::optional(rows[0].getInt64()) : std::nullopt;
  }

  // The first value of every row.
  template <class... Values>
  std::vector<int64_t> Numbers(std::string_view sql, const Values&... values) {
    std::vector<int64_t> numbers;
    for (Rows rows = Query(sql, values...); rows.Next();) {
      numbers.push_back(rows[0].getInt64());
    }
    return numbers;
  }

  // Returns how many rows an INSERT, UPDATE or DELETE changed.
  template <class... Values>
  int Execute(std::string_view sql, const Values&... values) {
    for (Rows rows = Query(sql, values...); rows.Next();) {
    }
    return database_.getChanges();
  }

 private:
  template <class Value>
  static void Bind(SQLite::Statement& statement, int index,
                   const Value& value) {
    if constexpr (std::is_same_v<Value, Blob>) {
      // A null pointer would bind NULL.
      const void* data = value.bytes.empty() ? "" : value.bytes.data();
      statement.bindNoCopy(index, data, static_cast<int>(value.bytes.size()));
    } else if constexpr (std::is_same_v<Value, absl::Time>) {
      statement.bind(index, absl::ToUnixMillis(value));
    } else if constexpr (std::is_floating_point_v<Value>) {
      statement.bind(index, value);
    } else if constexpr (std::is_scalar_v<Value>) {
      statement.bind(index, static_cast<int64_t>(value));
    } else {
      statement.bind(index, std::string(value));
    }
  }

  static int WaitForLock(void* connection, int attempts);
  SQLite::Statement& Prepare(std::string_view sql);

  const bool read_only_;
  bool outdated_ = false;
  int lock_timeout_ms_;
  absl::Time waiting_since_;
  SQLite::Database database_;
  std::map<std::string, SQLite::Statement, std::less<>> statements_;
};

// The store's write-ahead log.
inline std::filesystem::path LogOf(std::filesystem::path store) {
  return store += "-wal";
}

// Whether the log has any bytes.
bool HasLog(const std::filesystem::path& store);

// Whether the file and its folder are.
bool IsWritable(const std::filesystem::path& store);

}  // namespace pith::storage
