#include "render/picture_layout.h"
#include "render/png_encoder.h"

namespace gladder::life {

void render_png(std::ostream& out, const Pattern& pattern, const Rule& rule,
                const PictureOptions& options) {
  const PictureLayout layout({&pattern, 1}, rule, options);
  const std::vector<std::uint8_t> pixels = layout.pixels(pattern);
  PngEncoder encoder(out, layout.width(), layout.height(), layout.colours);
  for (std::size_t at = 0; at < pixels.size(); at += layout.width()) {
    encoder.add_row(std::span(pixels).subspan(at, layout.width()));
  }
  encoder.finish();
}

}  // namespace gladder::life
