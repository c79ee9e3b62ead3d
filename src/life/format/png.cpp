// A picture with a pixel for each cell: dark is live, and light or transparent is dead.

#include <fmt/format.h>
#include <png.h>

#include <algorithm>
#include <memory>
#include <ostream>

#include "format/board_rows.h"
#include "format/writing.h"
#include "gladder/error.h"
#include "read_budget.h"
#include "render/png_encoder.h"

namespace gladder::life {
namespace {

/// Leaves out the chunks of compressed text, of which libpng would unpack and keep gigabytes.
std::string without_text_chunks(std::string_view bytes, ReadBudget& budget) {
  constexpr std::size_t kSignature = 8;
  constexpr std::size_t kFraming = 12;  // A length, a type and a checksum.
  budget.claim(static_cast<double>(bytes.size()));
  std::string kept(bytes.substr(0, kSignature));
  kept.reserve(bytes.size());
  bytes.remove_prefix(kept.size());
  while (bytes.size() >= kFraming) {
    const std::string_view chunk = bytes.substr(
        0, kFraming + png_get_uint_32(reinterpret_cast<png_const_bytep>(bytes.data())));
    const std::string_view type = chunk.substr(4, 4);
    if (type != "zTXt" && type != "iTXt") kept += chunk;
    bytes.remove_prefix(chunk.size());
  }
  return kept;
}

}  // namespace

Reading read_png(std::string_view bytes, ReadBudget& budget) {
  const std::string& name = budget.name();
  const std::string chunks = without_text_chunks(bytes, budget);
  constexpr std::uint64_t kMostPixels = std::uint64_t{1} << 30;
  png_image image = {};
  image.version = PNG_IMAGE_VERSION;
  const std::unique_ptr<png_image, decltype(&png_image_free)> closer(&image, png_image_free);
  const auto require = [&](int succeeded) {
    if (succeeded != 0) return;
    throw InputError(fmt::format("{}: the PNG picture is damaged: {}", name, &image.message[0]));
  };
  require(png_image_begin_read_from_memory(&image, chunks.data(), chunks.size()));
  const std::uint64_t size = std::uint64_t{image.width} * image.height;
  if (size > kMostPixels) {
    throw LimitError(fmt::format("{}: a picture can have 2^30 pixels, not {}x{}", name, image.width,
                                 image.height));
  }
  constexpr std::uint64_t kMostPixelsInAByte = 8 * 1032;  // A bit each, deflated at best.
  if (size > kMostPixelsInAByte * chunks.size()) {
    throw InputError(fmt::format("{}: the PNG picture is cut off; get a fresh copy", name));
  }
  // To lay some kinds of picture on white, libpng makes a wider copy of a row or two.
  budget.claim(static_cast<double>(size + 16 * std::uint64_t{image.width}));
  image.format = PNG_FORMAT_GRAY;
  // Otherwise libpng takes 16-bit values for linear light, and dark greys become light.
  image.flags |= PNG_IMAGE_FLAG_16BIT_sRGB;
  std::vector<State> pixels(size);
  const png_color white = {255, 255, 255};
  require(png_image_finish_read(&image, &white, pixels.data(), 0, nullptr));

  const auto greys = std::count_if(pixels.begin(), pixels.end(),
                                   [](State grey) { return grey >= 64 && grey < 192; });
  for (State& pixel : pixels) pixel = pixel < 128 ? 1 : 0;
  BoardRows rows(budget);
  for (std::size_t at = 0; at < size; at += image.width) rows.add({&pixels[at], image.width});
  Reading reading = std::move(rows).finish(Format::png);
  if (greys > 0) {
    reading.document.warnings.push_back(fmt::format(
        "{} pixels are neither black nor white; those darker than mid-grey are live", greys));
  }
  return reading;
}

void write_png(std::ostream& out, const Document& document, const Context& context) {
  constexpr std::array<Colour, 2> kWhiteAndBlack = {{{255, 255, 255}, {0, 0, 0}}};
  const Box box = drawn_box(document).value_or(Box{});
  PngEncoder encoder(out, *box.width().to_int64(), *box.height().to_int64(), kWhiteAndBlack);
  for_each_row(document.pattern, box, [&](std::span<const State> row) {
    if (!context.keep_going(0)) throw Interrupted();
    encoder.add_row(row);
  });
  encoder.finish();
}

}  // namespace gladder::life
