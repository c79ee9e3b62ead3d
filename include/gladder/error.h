#pragma once

#include <stdexcept>

namespace gladder {

/// The base of everything that the library throws, `std::bad_alloc` aside.
/// `what()` gives the place, the cause and, where there is one, the remedy.
class Error : public std::runtime_error {
 public:
  using std::runtime_error::runtime_error;
};

/// An argument or the content of a file is wrong.
class InputError : public Error {
 public:
  using Error::Error;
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

/// A progress callback asked to stop.
class Interrupted : public Error {
 public:
  Interrupted() : Error("interrupted") {}
};

}  // namespace gladder
