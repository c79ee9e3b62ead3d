#pragma once

// The ranks of an MPI job. Only a plug-in links to MPI, and it is loaded only under a launcher, so
// that the program starts where MPI is not installed.

#include <memory>
#include <optional>
#include <string>

namespace gladder::cli {

class Network {
 public:
  struct Message {
    int from = 0;
    std::string text;
  };

  /// Null unless a launcher started this process as one of several. Throws if the plug-in is
  /// missing.
  [[nodiscard]] static std::unique_ptr<Network> join();
  virtual ~Network() = default;

  [[nodiscard]] virtual int rank() const = 0;
  [[nodiscard]] virtual int ranks() const = 0;
  virtual void send(int to, const std::string& text) = 0;
  /// Does not wait.
  [[nodiscard]] virtual std::optional<Message> receive() = 0;
  /// A rank that exits without this makes the launcher end the whole job.
  virtual void leave() = 0;
};

}  // namespace gladder::cli

extern "C" gladder::cli::Network* gladder_join_network();
