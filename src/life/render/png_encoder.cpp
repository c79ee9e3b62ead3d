#include "render/png_encoder.h"

#include <fmt/format.h>

#include <bit>
#include <csetjmp>
#include <new>
#include <ostream>
#include <vector>

#include "gladder/error.h"

namespace gladder::life {

/// libpng reports a failure by a long jump, so `call` may hold nothing that needs destroying.
template <class Call>
void PngEncoder::call_libpng(const Call& call) {
  // The size has been checked, so only an allocation can fail.
  if (setjmp(png_jmpbuf(handles_.png)) != 0) throw std::bad_alloc();
  call();
  if (is_out_of_memory_) throw std::bad_alloc();
  out_ << bytes_;
  bytes_.clear();
}

// Nothing may be thrown through libpng, so it writes to a string and not to the caller's stream.
void PngEncoder::append(png_structp png, png_bytep bytes, std::size_t count) noexcept {
  auto& self = *static_cast<PngEncoder*>(png_get_io_ptr(png));
  try {
    self.bytes_.append(reinterpret_cast<const char*>(bytes), count);
  } catch (const std::bad_alloc&) {
    self.is_out_of_memory_ = true;
  }
}

PngEncoder::PngEncoder(std::ostream& out, std::uint32_t width, std::uint32_t height,
                       std::span<const Colour> colours)
    : out_(out) {
  if (width > PNG_USER_WIDTH_MAX || height > PNG_USER_HEIGHT_MAX) {
    throw LimitError(
        fmt::format("PNG cannot hold this board of {} by {}; use .pbm", width, height));
  }
  const auto fail = [](png_structp png, png_const_charp /*message*/) { png_longjmp(png, 1); };
  const auto ignore_warning = [](png_structp /*png*/, png_const_charp /*message*/) {};
  handles_.png = png_create_write_struct(PNG_LIBPNG_VER_STRING, nullptr, fail, ignore_warning);
  handles_.info = png_create_info_struct(handles_.png);
  if (handles_.info == nullptr) throw std::bad_alloc();

  std::vector<png_color> palette;
  palette.reserve(colours.size());
  for (const Colour colour : colours) palette.push_back({colour.red, colour.green, colour.blue});
  const unsigned bits = std::bit_ceil<unsigned>(std::bit_width(colours.size() - 1));
  call_libpng([&] {
    auto& [png, info] = handles_;
    png_set_write_fn(png, this, append, [](png_structp /*png*/) {});
    png_set_IHDR(png, info, width, height, static_cast<int>(bits), PNG_COLOR_TYPE_PALETTE,
                 PNG_INTERLACE_NONE, PNG_COMPRESSION_TYPE_DEFAULT, PNG_FILTER_TYPE_DEFAULT);
    png_set_PLTE(png, info, palette.data(), static_cast<int>(palette.size()));
    png_set_sRGB(png, info, PNG_sRGB_INTENT_PERCEPTUAL);
    png_write_info(png, info);
    png_set_packing(png);
  });
}

void PngEncoder::add_row(std::span<const std::uint8_t> pixels) {
  call_libpng([&] { png_write_row(handles_.png, pixels.data()); });
}

void PngEncoder::finish() {
  call_libpng([&] { png_write_end(handles_.png, nullptr); });
}

}  // namespace gladder::life
