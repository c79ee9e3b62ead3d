#include <fmt/format.h>
#include <gif_lib.h>

#include <algorithm>
#include <array>
#include <bit>
#include <memory>
#include <ostream>
#include <utility>

#include "gladder/error.h"
#include "render/picture_layout.h"

namespace gladder::life {
namespace {

class GifEncoder {
 public:
  explicit GifEncoder(const PictureLayout& layout)
      : width_(layout.width()), height_(layout.height()), file_(EGifOpen(this, append, nullptr)) {
    if (!file_) throw std::bad_alloc();
    std::vector<GifColorType> colours;
    colours.reserve(layout.colours.size());
    for (const Colour colour : layout.colours)
      colours.push_back({colour.red, colour.green, colour.blue});
    colours.resize(std::bit_ceil(colours.size()));
    const ColorMapObject map = {static_cast<int>(colours.size()), std::countr_zero(colours.size()),
                                false, colours.data()};
    EGifSetGifVersion(file_.get(), true);
    require(EGifPutScreenDesc(file_.get(), width_, height_, 8, 0, &map));

    constexpr std::string_view kLoopExtension = "NETSCAPE2.0";
    constexpr std::array<GifByteType, 3> kForEver = {1, 0, 0};
    require(EGifPutExtensionLeader(file_.get(), APPLICATION_EXT_FUNC_CODE));
    require(EGifPutExtensionBlock(file_.get(), kLoopExtension.size(), kLoopExtension.data()));
    require(EGifPutExtensionBlock(file_.get(), kForEver.size(), kForEver.data()));
    require(EGifPutExtensionTrailer(file_.get()));
  }

  void add_frame(std::vector<std::uint8_t> pixels, int hundredths) {
    const GraphicsControlBlock control = {DISPOSE_DO_NOT, false, hundredths, NO_TRANSPARENT_COLOR};
    std::array<GifByteType, 4> packed = {};
    EGifGCBToExtension(&control, packed.data());
    require(EGifPutExtension(file_.get(), GRAPHICS_EXT_FUNC_CODE, packed.size(), packed.data()));
    require(EGifPutImageDesc(file_.get(), 0, 0, width_, height_, false, nullptr));
    require(EGifPutLine(file_.get(), pixels.data(), static_cast<int>(pixels.size())));
  }

  /// The bytes made since the last call.
  [[nodiscard]] std::string take_bytes() {
    if (is_out_of_memory_) throw std::bad_alloc();
    return std::exchange(bytes_, {});
  }
  void close() { file_.reset(); }

 private:
  struct Closer {
    void operator()(GifFileType* file) const { EGifCloseFile(file, nullptr); }
  };

  // Nothing may be thrown through giflib, so it writes to a string and not to the caller's stream.
  static int append(GifFileType* file, const GifByteType* bytes, int count) noexcept {
    auto& self = *static_cast<GifEncoder*>(file->UserData);
    try {
      self.bytes_.append(reinterpret_cast<const char*>(bytes), count);
    } catch (const std::bad_alloc&) {
      self.is_out_of_memory_ = true;
    }
    return count;
  }

  void require(int status) const {
    if (status == GIF_OK) return;
    const char* cause = GifErrorString(file_->Error);
    throw LimitError(fmt::format("cannot make the GIF: {}", cause != nullptr ? cause : "no room"));
  }

  int width_;
  int height_;
  std::string bytes_;
  bool is_out_of_memory_ = false;
  std::unique_ptr<GifFileType, Closer> file_;  // Last, because closing writes.
};

}  // namespace

void render_gif(std::ostream& out, std::span<const Pattern> frames, const Rule& rule,
                const PictureOptions& options, int milliseconds, const Progress& progress) {
  if (frames.empty()) throw InputError("an animation needs at least one frame");
  require_frame_time(milliseconds);
  const PictureLayout layout(frames, rule, options);
  GifEncoder encoder(layout);
  for (std::size_t at = 0; at < frames.size(); ++at) {
    if (progress && !progress(static_cast<double>(at) / static_cast<double>(frames.size()))) {
      throw Interrupted();
    }
    encoder.add_frame(layout.pixels(frames[at]), (milliseconds + 5) / 10);
    out << encoder.take_bytes();
  }
  encoder.close();
  out << encoder.take_bytes();
}

}  // namespace gladder::life
