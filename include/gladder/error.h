#pragma once

#include <stdexcept>
#include <string>

namespace gladder {

/// The setting that a message ends by asking for. Each front end has its own name for it, which it
/// can add: the command turns "allow more" into "allow more with --memory".
enum class Remedy {
  none,
  more_memory,
  rule_folder,
  other_format,
  macrocell_file,
  allow_explosions,
  encoding,
  column,
  affixes
};

/// The base of everything that the library throws, `std::bad_alloc` aside.
/// `what()` gives the place, the cause and, where there is one, the remedy.
class Error : public std::runtime_error {
 public:
  using std::runtime_error::runtime_error;
  Error(const std::string& message, Remedy remedy) : std::runtime_error(message), remedy_(remedy) {}

  [[nodiscard]] Remedy remedy() const { return remedy_; }

 private:
  Remedy remedy_ = Remedy::none;
};

/// An argument or the content of a file is wrong.
class InputError : public Error {
 public:
  using Error::Error;
};

/// The GPU that was asked for is missing, too small or failing. As for any engine that cannot run a
/// job, the remedy is to ask for another.
class DeviceError : public InputError {
 public:
  using InputError::InputError;
};

/// A file could not be opened, read or written.
class FileError : public Error {
 public:
  using Error::Error;
};

/// The job is valid, but needs more than the memory budget or a documented limit allows.
class LimitError : public Error {
 public:
  using Error::Error;
};

/// A progress callback or a stop token asked the job to stop.
class Interrupted : public Error {
 public:
  Interrupted() : Error("interrupted") {}
};

}  // namespace gladder
