#pragma once

#include <array>
#include <ostream>
#include <streambuf>

#include "gladder/context.h"
#include "gladder/error.h"

namespace gladder {

/// Passes text on to a stream, and throws Interrupted between blocks if the job is to stop. Any
/// writer can be stopped through it, without a check of its own. It ends with `stream().flush()`.
class StoppableOutput : private std::streambuf {
 public:
  StoppableOutput(std::ostream& target, const Context& context)
      : target_(target), context_(context) {
    setp(block_.data(), block_.data() + block_.size());
    stream_.exceptions(std::ios::badbit);
  }

  [[nodiscard]] std::ostream& stream() { return stream_; }

 private:
  int sync() override {
    target_.write(pbase(), pptr() - pbase());
    setp(pbase(), epptr());
    return 0;
  }

  int_type overflow(int_type c) override {
    if (!context_.keep_going(0)) throw Interrupted();
    sync();
    return c == traits_type::eof() ? 0 : sputc(traits_type::to_char_type(c));
  }

  std::ostream& target_;
  const Context& context_;
  std::array<char, std::size_t{1} << 14> block_;
  std::ostream stream_{this};
};

}  // namespace gladder
