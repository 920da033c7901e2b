// Transactions that return a value. Private to storage/.
#pragma once

#include <absl/status/statusor.h>

#include "storage/connection.h"
#include "storage/store.h"

namespace pith::storage {

// `body` returns a T or a StatusOr<T>, and `transact` is a member of Store.
template <class T, class Body>
absl::StatusOr<T> ValueOf(absl::Status (Store::*transact)(Store::Body),
                          Store& store, Body body) {
  absl::StatusOr<T> value;
  absl::Status status = (store.*transact)([&](Connection& connection) {
    value = body(connection);
    return value.status();
  });
  if (!status.ok()) return status;
  return value;
}

template <class T, class Body>
absl::StatusOr<T> Read(Store& store, Body body) {
  return ValueOf<T>(&Store::Read, store, body);
}

template <class T, class Body>
absl::StatusOr<T> Write(Store& store, Body body) {
  return ValueOf<T>(&Store::Write, store, body);
}

}  // namespace pith::storage
