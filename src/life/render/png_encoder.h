#pragma once

#include <png.h>

#include <cstdint>
#include <iosfwd>
#include <span>
#include <string>

#include "gladder/life/rule.h"

namespace gladder::life {

/// Writes a PNG picture with a palette, a row at a time, so that the whole is never in memory.
class PngEncoder {
 public:
  /// Throws LimitError if PNG cannot hold a picture of this size.
  PngEncoder(std::ostream& out, std::uint32_t width, std::uint32_t height,
             std::span<const Colour> colours);

  /// An index into the colours for each pixel.
  void add_row(std::span<const std::uint8_t> pixels);
  void finish();

 private:
  struct Handles {
    ~Handles() { png_destroy_write_struct(&png, &info); }

    png_structp png = nullptr;
    png_infop info = nullptr;
  };

  template <class Call>
  void call_libpng(const Call& call);
  static void append(png_structp png, png_bytep bytes, std::size_t count) noexcept;

  std::ostream& out_;
  std::string bytes_;
  bool is_out_of_memory_ = false;
  Handles handles_;
};

}  // namespace gladder::life
