#include "connection.h"

#include <poll.h>
#include <sys/socket.h>
#include <unistd.h>

#include <algorithm>
#include <cerrno>

namespace gladder::web {

template <class Transfer>
std::ptrdiff_t Connection::when_ready(short event, const Transfer& transfer) {
  constexpr double kLeastBytesPerSecond = 16 << 10;
  constexpr int kMillisecondsBetweenLooks = 50;
  while (allowance_ > Seconds::zero()) {
    // A last answer may still go out while the server closes, if that needs no wait.
    if (closing_.stop_requested() && event == POLLIN) break;
    if (const std::ptrdiff_t moved = transfer(); moved >= 0) {
      const Seconds earned(static_cast<double>(moved) / kLeastBytesPerSecond);
      allowance_ = std::min(allowance_ + earned, kLongestWait);
      return moved;
    }
    if (closing_.stop_requested() || (errno != EAGAIN && errno != EINTR)) break;
    const auto start = std::chrono::steady_clock::now();
    pollfd wanted{socket_, event, 0};
    poll(&wanted, 1, kMillisecondsBetweenLooks);
    allowance_ -= std::chrono::steady_clock::now() - start;
  }
  return -1;
}

std::ptrdiff_t Connection::receive(std::span<char> bytes) {
  if (readable_ == 0) return -1;
  const std::ptrdiff_t count = when_ready(POLLIN, [&] {
    return recv(socket_, bytes.data(), std::min(bytes.size(), readable_), MSG_DONTWAIT);
  });
  if (count > 0) readable_ -= count;
  return count;
}

std::ptrdiff_t Connection::read(std::span<char> bytes) {
  if (buffered_.empty()) {
    const std::ptrdiff_t count = receive(buffer_);
    if (count <= 0) return count;
    buffered_ = std::span(buffer_).first(count);
  }
  const std::size_t count = std::min(bytes.size(), buffered_.size());
  std::ranges::copy(buffered_.first(count), bytes.begin());
  buffered_ = buffered_.subspan(count);
  return static_cast<std::ptrdiff_t>(count);
}

std::ptrdiff_t Connection::write(std::span<const char> bytes) {
  for (std::span rest = bytes; !rest.empty();) {
    const std::ptrdiff_t count = when_ready(POLLOUT, [&] {
      return send(socket_, rest.data(), rest.size(), MSG_DONTWAIT | MSG_NOSIGNAL);
    });
    if (count < 0) return count;
    rest = rest.subspan(count);
  }
  return std::ssize(bytes);
}

Connection::~Connection() {
  // Closing with a refused body unread would reset the connection, and lose the refusal.
  shutdown(socket_, SHUT_WR);
  while (receive(buffer_) > 0) {
  }
  close(socket_);
}

}  // namespace gladder::web
