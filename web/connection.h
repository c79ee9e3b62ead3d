#pragma once

#include <array>
#include <chrono>
#include <cstddef>
#include <span>
#include <stop_token>
#include <utility>

namespace gladder::web {

/// A client's socket, which gives up on a client that is idle or only trickles.
///
/// A timeout on each read would not do, as a byte now and then renews it for ever. Here waiting
/// uses up an allowance of time, and only a fair rate of bytes earns it back.
class Connection {
 public:
  /// Takes over `socket`. Every wait ends once `closing` asks for a stop.
  Connection(int socket, std::stop_token closing) : socket_(socket), closing_(std::move(closing)) {}
  Connection(const Connection&) = delete;
  Connection& operator=(const Connection&) = delete;
  ~Connection();

  [[nodiscard]] int socket() const { return socket_; }

  /// Sets how many more bytes may be read.
  void allow_reading(std::size_t bytes) { readable_ = bytes; }

  /// These return the bytes moved, or -1 for a failure or a client that is too slow.
  [[nodiscard]] std::ptrdiff_t read(std::span<char> bytes);
  [[nodiscard]] std::ptrdiff_t write(std::span<const char> bytes);

 private:
  using Seconds = std::chrono::duration<double>;
  static constexpr Seconds kLongestWait{5};

  template <class Transfer>
  std::ptrdiff_t when_ready(short event, const Transfer& transfer);
  std::ptrdiff_t receive(std::span<char> bytes);

  int socket_;
  std::stop_token closing_;
  Seconds allowance_ = kLongestWait;
  std::size_t readable_ = 0;
  /// The HTTP library reads headers a byte at a time.
  std::array<char, 4096> buffer_ = {};
  std::span<const char> buffered_;
};

}  // namespace gladder::web
