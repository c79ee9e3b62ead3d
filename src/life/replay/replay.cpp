// Chooses what to record so that it fits in a page, and writes the page. Its script, in player/,
// only draws the frames that it is given: a line of JSON and then the film, deflated, in base64.

#include "gladder/life/replay.h"

#include <fmt/format.h>
#include <openssl/evp.h>
#include <zlib.h>

#include <algorithm>
#include <ostream>
#include <sstream>

#include "gladder/error.h"
#include "gladder/life/analysis.h"
#include "gladder/life/run.h"
#include "gladder/life/space_time.h"
#include "objects/gallery.h"
#include "render/picture_layout.h"
#include "replay/recording.h"
#include "text_input.h"

namespace gladder::life {
namespace {

constexpr std::string_view kPlayerPage =
#include "player.html.inc"
    ;

constexpr std::size_t kMostPageBytes = 999'999;
constexpr std::int64_t kMostFramesInPage = 10'000;
constexpr std::int64_t kUsualFramesInPage = 1000;
/// Fewer than this are hardly a film.
constexpr std::int64_t kFewestFrames = 8;

std::string deflated_in_base64(std::string_view bytes) {
  uLongf size = compressBound(bytes.size());
  std::vector<Bytef> packed(size);
  if (compress(packed.data(), &size, reinterpret_cast<const Bytef*>(bytes.data()), bytes.size()) !=
      Z_OK)
    throw std::bad_alloc();
  std::string text((size + 2) / 3 * 4, '\0');
  EVP_EncodeBlock(reinterpret_cast<unsigned char*>(text.data()), packed.data(),
                  static_cast<int>(size));
  return text;
}

/// The name, the comments and the RLE, as far as they are short.
Record description_of(const Document& document, const Context& context) {
  constexpr std::size_t kMostCommentBytes = 16 << 10;
  constexpr std::size_t kMostRleBytes = 64 << 10;
  constexpr std::int64_t kMostCellsInRle = 50'000;
  std::string comments;
  for (const std::string& line : document.comments) {
    if (comments.size() + line.size() >= kMostCommentBytes) break;
    comments += line + '\n';
  }
  std::ostringstream rle;
  rle.exceptions(std::ios::badbit);
  if (const Box box = document.pattern.bounds().value_or(Box{});
      document.pattern.population() <= kMostCellsInRle &&
      std::max(box.width(), box.height()) <= INT32_MAX) {
    try {
      write_document_within(rle, {document.pattern, document.rule, document.topology}, Format::rle,
                            context);
    } catch (const InputError&) {  // NOLINT(bugprone-empty-catch): RLE cannot hold every board.
    }
  }
  return {{"comments", comments}, {"rle", rle.view().size() <= kMostRleBytes ? rle.view() : ""}};
}

/// Exact cells are worth a short film. Once they are gone, a longer one is worth some sharpness.
bool wants_coarser(const Replay& replay) {
  return replay.is_cut_short && replay.frames < (replay.shrink == 0 ? 1 : 4) * kFewestFrames;
}

class PageMaker {
 public:
  PageMaker(const Document& document, const ReplayOptions& options, const Context& context)
      : options_(options),
        context_(context),
        is_diagram_(options.space_time || is_shown_in_space_time(document)),
        plan_{options.frames.value_or(kUsualFramesInPage), options.every.value_or(1)},
        automaton_(document.rule, document.topology),
        first_generation_(document.pattern.generation() + options.start),
        title_(document.name.empty() ? automaton_.name() : document.name),
        description_(description_of(document, context)),
        shown_(document) {
    if (is_diagram_) {
      const BigInt generations = options.start + plan_.every * (plan_.frames - 1);
      shown_ = space_time(document, generations.to_int64().value_or(INT64_MAX), context);
    } else {
      Simulation simulation(automaton_, document.pattern, context, options.engine);
      simulation.advance(options.start);
      shown_.pattern = simulation.pattern();
    }
  }

  struct Page {
    std::string text;
    Replay replay;
  };

  Page make() {
    Page page = page_of(plan_);
    if (!page.replay.loop_start && !is_diagram_ && !options_.frames && !options_.every &&
        !options_.window) {
      if (std::optional<Page> looped = page_of_one_period(page.replay)) return std::move(*looped);
    }
    const Box box = options_.window.value_or(shown_.pattern.bounds().value_or(Box{}));
    for (int side = 1024; wants_coarser(page.replay) && side >= 16; side /= 2) {
      const int shrink = Viewport::covering(box, side, side).shrink;
      if (shrink > page.replay.shrink) page = page_of({plan_.frames, plan_.every, shrink});
    }
    return page;
  }

 private:
  /// For a period that is longer than the usual film. If need be, it leaves out generations.
  std::optional<Page> page_of_one_period(const Replay& usual) {
    const Analysis analysis = analyse_within(automaton_, shown_.pattern, {.seconds = 1}, context_);
    if (analysis.kind != Kind::oscillator && analysis.kind != Kind::spaceship) return std::nullopt;
    const std::int64_t period = analysis.period.value();
    std::int64_t room = usual.is_cut_short ? usual.frames : kMostFramesInPage;
    for (std::int64_t frames = std::min(period, room); frames >= kFewestFrames; --frames) {
      if (frames > room || period % frames != 0) continue;
      Page page = page_of({frames, period / frames});
      if (page.replay.loop_start) return page;
      room = std::min(page.replay.frames, frames / 2);
    }
    return std::nullopt;
  }

  Page page_of(const RecordingPlan& plan) {
    Recording recording =
        (is_diagram_ ? record_diagram : record_run)(shown_, plan, options_, context_);
    std::string text;
    while ((text = text_of(recording)).size() > kMostPageBytes) {
      if (!context_.keep_going(1)) throw Interrupted();
      // A little less than its share, since early frames tend to be the larger.
      const std::size_t frames = recording.film.frames().size();
      recording.film.cut(frames * (kMostPageBytes / 20 * 19) / text.size());
      recording.loop.reset();
    }
    const auto frames = std::ssize(recording.film.frames());
    const auto loop_start = recording.loop ? std::optional(recording.loop->start) : std::nullopt;
    return {std::move(text),
            {frames, plan.every, loop_start, !loop_start && frames < plan.frames, plan.shrink}};
  }

  [[nodiscard]] Value colours_in(Theme theme, int shrink) const {
    Value::List colours;
    for (const Colour colour : palette_in_colour(shown_.rule, theme, shrink > 0))
      colours.emplace_back(Value::List{colour.red, colour.green, colour.blue});
    return colours;
  }

  [[nodiscard]] std::string text_of(const Recording& recording) const {
    const int shrink = recording.plan.shrink;
    Value::List frames;
    for (const auto& [corner, level, square] : recording.film.frames())
      frames.emplace_back(Value::List{corner.x << shrink, corner.y << shrink, level});
    Value loop;
    if (const auto& found = recording.loop) {
      loop = Record{{"start", found->start},
                    {"dx", found->shift.x},
                    {"dy", found->shift.y},
                    {"is_proved", found->is_proved}};
    }
    const std::optional<Box> board = board_of(shown_.topology);
    const std::optional<Box> opening = options_.window ? options_.window
                                       : board         ? board
                                                       : recording.opening;
    Record header{{"rule", automaton_.name()},
                  {"generation", first_generation_},
                  {"every", recording.plan.every},
                  {"milliseconds", options_.milliseconds},
                  {"shrink", shrink},
                  {"hexagonal", !is_diagram_ && automaton_.is_hexagonal()},
                  {"board", fields_of(board)},
                  {"opening", fields_of(opening)},
                  {"theme", !options_.theme                 ? Value()
                            : options_.theme == Theme::dark ? "dark"
                                                            : "light"},
                  {"light", colours_in(Theme::light, shrink)},
                  {"dark", colours_in(Theme::dark, shrink)},
                  {"loop", loop},
                  {"frames", frames}};
    const std::string film =
        header.add(description_).to_json() + '\n' + std::string(recording.film.bytes());
    std::string page(kPlayerPage);
    page.replace(page.rfind("@FILM@"), std::string_view("@FILM@").size(), deflated_in_base64(film));
    return page.replace(page.find("@TITLE@"), std::string_view("@TITLE@").size(),
                        as_html_text(excerpt(title_)));
  }

  const ReplayOptions& options_;
  const Context& context_;
  bool is_diagram_;
  RecordingPlan plan_;
  Automaton automaton_;
  BigInt first_generation_;
  std::string title_;
  Record description_;
  Document shown_;
};

}  // namespace

Replay render_html(std::ostream& out, const Document& document, const ReplayOptions& options,
                   const Context& context) {
  if (const std::int64_t frames = options.frames.value_or(1);
      frames < 1 || frames > kMostFramesInPage)
    throw InputError(fmt::format("a page has from 1 to 10,000 frames, not {}", frames));
  if (options.every.value_or(1) < 1) throw InputError("frames are 1 generation apart or more");
  require_frame_time(options.milliseconds);
  const PageMaker::Page page = PageMaker(document, options, context).make();
  if (page.replay.frames == 0)
    throw LimitError("not one frame of this pattern fits in a page; give a window");
  out << page.text;
  return page.replay;
}

}  // namespace gladder::life
