#include <fmt/format.h>
#include <png.h>

#include <memory>
#include <ostream>

#include "gladder/error.h"
#include "render/picture_layout.h"

namespace gladder::life {

void render_png(std::ostream& out, const Pattern& pattern, const Rule& rule,
                const PictureOptions& options) {
  static_assert(sizeof(Colour) == 3, "libpng reads the colours as bytes");
  const PictureLayout layout({&pattern, 1}, rule, options);
  png_image image = {};
  image.version = PNG_IMAGE_VERSION;
  image.width = layout.width();
  image.height = layout.height();
  image.format = PNG_FORMAT_RGB_COLORMAP;
  image.colormap_entries = layout.colours.size();

  png_alloc_size_t size = PNG_IMAGE_PNG_SIZE_MAX(image);
  const auto bytes = std::make_unique_for_overwrite<char[]>(size);
  if (png_image_write_to_memory(&image, bytes.get(), &size, 0, layout.pixels(pattern).data(), 0,
                                layout.colours.data()) == 0) {
    throw LimitError(fmt::format("cannot make the PNG picture: {}", &image.message[0]));
  }
  out.write(bytes.get(), static_cast<std::streamsize>(size));
}

}  // namespace gladder::life
