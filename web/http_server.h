#pragma once

// cpp-httplib's server, reading and writing through `Connection`.

#include <httplib.h>

#include "connection.h"

namespace gladder::web {

/// What cpp-httplib asks of a stream and the viewer has no use for. The versions of the library
/// each declare only some of these, so none can be marked `override`.
class StreamDefaults : public httplib::Stream {
 public:
  // NOLINTBEGIN(modernize-use-override)
  [[nodiscard]] virtual bool is_readable() const { return true; }
  [[nodiscard]] virtual bool is_writable() const { return true; }
  [[nodiscard]] virtual bool wait_readable() const { return true; }
  [[nodiscard]] virtual bool wait_writable() const { return true; }
  [[nodiscard]] virtual time_t duration() const { return 0; }
  virtual void get_remote_ip_and_port(std::string&, int&) const {}
  virtual void get_local_ip_and_port(std::string&, int&) const {}
  // NOLINTEND(modernize-use-override)
};

class ConnectionStream : public StreamDefaults {
 public:
  explicit ConnectionStream(Connection& connection) : connection_(connection) {}

  ssize_t read(char* bytes, std::size_t size) override { return connection_.read({bytes, size}); }
  ssize_t write(const char* bytes, std::size_t size) override {
    return connection_.write({bytes, size});
  }
  [[nodiscard]] socket_t socket() const override { return connection_.socket(); }

 private:
  Connection& connection_;
};

/// Answers one request on each connection, so the unread body of a refused one is never taken for
/// the next.
class HttpServer : public httplib::Server {
 public:
  HttpServer(std::size_t most_body_bytes, std::stop_token closing)
      : most_body_bytes_(most_body_bytes), closing_(std::move(closing)) {}

 private:
  bool process_and_close_socket(socket_t socket) override {
    constexpr std::size_t kMostHeaderBytes = 64 << 10;
    Connection connection(socket, closing_);
    connection.allow_reading(kMostHeaderBytes);
    ConnectionStream stream(connection);
    // Twice the limit leaves room for the framing of chunks, and to see the limit passed.
    return answer(*this, stream,
                  [&](httplib::Request&) { connection.allow_reading(2 * most_body_bytes_); });
  }

  /// A template, because later versions of the library also take the two ends' addresses.
  template <class Server>
  static bool answer(Server& server, httplib::Stream& stream,
                     const std::function<void(httplib::Request&)>& after_headers) {
    bool closed = false;
    if constexpr (requires { server.process_request(stream, true, closed, after_headers); }) {
      return server.process_request(stream, true, closed, after_headers);
    } else {
      return server.process_request(stream, "", 0, "", 0, true, closed, after_headers);
    }
  }

  std::size_t most_body_bytes_;
  std::stop_token closing_;
};

}  // namespace gladder::web
