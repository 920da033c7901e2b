// A unary call of Pith's services as JSON over HTTP.
#pragma once

#include <string>

#include "server/http/connection.h"
#include "server/services/calls/dispatcher.h"

namespace pith::http {

// Answers the connection's request. `cors_headers` go into the response, and
// are empty unless a page of another site makes the call.
void ServeOverHttp(const Dispatcher& dispatcher, const Route& route,
                   const std::string& cors_headers, Connection& connection);

}  // namespace pith::http
