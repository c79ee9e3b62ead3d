// The cells of a simulation for the screen, and as files.

#include <algorithm>
#include <chrono>
#include <cstring>

#include "gladder/life/replay.h"
#include "life_answers.h"

namespace gladder::web {
namespace {

constexpr int kMostSide = 4096;

life::Viewport viewport_in(const Fields& fields) {
  return {{fields.number("x"), fields.number("y")},
          fields.integer("columns", 1, kMostSide),
          fields.integer("rows", 1, kMostSide),
          fields.optional_integer("shrink", 0, 4096).value_or(0)};
}

/// An answer with no body yet, which holds the memory for so many views.
Response room_for_views(Workspace& workspace, const life::Viewport& viewport, bool in_colour,
                        std::size_t count) {
  constexpr std::size_t kBytesOfFigures = 8192;
  const std::size_t blocks = std::size_t{1} * viewport.columns * viewport.rows;
  const std::size_t body_bytes = count * (blocks + kBytesOfFigures);
  // Sampling needs two bytes a block beside its result, and four more to tell states apart.
  const std::size_t bytes = body_bytes + ((in_colour ? 7 : 3) * blocks);
  const bool is_small = bytes <= workspace.context.memory.limit() / 16;
  Reservation memory(workspace.context.memory);
  std::unique_lock turn(workspace.view_turn, std::defer_lock);
  if (!is_small) {
    turn.lock();
    memory.resize(static_cast<double>(bytes), "the view");
  } else if (!memory.try_resize(static_cast<double>(bytes))) {
    // The page must be able to draw while a job fills the budget.
    turn.lock();
    memory.assign(bytes);
  }
  Response views{"", kBytesType, std::move(memory), std::move(turn)};
  views.body.reserve(body_bytes);
  return views;
}

std::string_view text_of(const std::vector<std::uint8_t>& blocks) {
  return {reinterpret_cast<const char*>(blocks.data()), blocks.size()};
}

Response get_view(Workspace& workspace, Request& request) {
  enum class Layer { kCells, kFloating, kEnvelope, kOutcome };
  const Fields query = Fields::of_query(request);
  const life::Viewport viewport = viewport_in(query);
  const auto layer = query.choice<Layer>("layer", {{"cells", Layer::kCells},
                                                   {"floating", Layer::kFloating},
                                                   {"envelope", Layer::kEnvelope},
                                                   {"outcome", Layer::kOutcome}});
  const bool in_colour = layer == Layer::kCells && query.flag("in_colour");
  const std::shared_ptr<Session> session = workspace.sessions.find(request.id);
  const auto desk = layer == Layer::kCells ? session->desk() : session->published_desk();
  const life::Pattern cells = layer == Layer::kCells      ? desk->document().pattern
                              : layer == Layer::kEnvelope ? desk->envelope
                              : layer == Layer::kOutcome  ? desk->outcome
                              : desk->floating            ? desk->floating->document.pattern
                                                          : life::Pattern();
  Response view = room_for_views(workspace, viewport, in_colour, 1);
  view.body += text_of(in_colour ? sample_in_colour(cells, desk->document().rule, viewport)
                                 : sample(cells, viewport));
  return view;
}

/// Turns the bytes from `start` on, each 0 or 1, into bits, the first in the lowest.
void pack_bits(std::string& bytes, std::size_t start) {
  const std::size_t count = (bytes.size() - start + 7) / 8;
  bytes.resize(start + (8 * count));
  char* const first = bytes.data() + start;
  for (std::size_t at = 0; at < count; ++at) {
    std::uint64_t eight = 0;
    std::memcpy(&eight, first + (8 * at), sizeof eight);
    first[at] = static_cast<char>((eight * 0x0102040810204080) >> 56);
  }
  bytes.resize(start + count);
}

/// A line of figures, and then the blocks without their empty margin.
void append_frame(std::string& body, const life::Simulation& simulation,
                  const life::Viewport& viewport) {
  const std::vector<std::uint8_t> blocks = simulation.sample(viewport);
  const auto row_at = [&](int row) {
    return text_of(blocks).substr(std::size_t{1} * row * viewport.columns, viewport.columns);
  };
  std::size_t left = viewport.columns;
  std::size_t right = 0;
  int top = viewport.rows;
  int bottom = 0;
  for (int row = 0; row < viewport.rows; ++row) {
    const std::size_t first = row_at(row).find_first_not_of('\0');
    if (first == std::string_view::npos) continue;
    left = std::min(left, first);
    right = std::max(right, row_at(row).find_last_not_of('\0'));
    top = std::min(top, row);
    bottom = row;
  }
  left = std::min(left, right);
  top = std::min(top, bottom);
  const bool in_bits = viewport.shrink == 0 && simulation.rule().states() == 2;
  const Record figures{{"generation", simulation.generation()},
                       {"population", simulation.population()},
                       {"x", viewport.corner.x + (BigInt(left) << viewport.shrink)},
                       {"y", viewport.corner.y + (BigInt(top) << viewport.shrink)},
                       {"columns", right - left + 1},
                       {"rows", bottom - top + 1},
                       {"in_bits", in_bits}};
  body += figures.to_json() + '\n';
  const std::size_t start = body.size();
  for (int row = top; row <= bottom; ++row) body += row_at(row).substr(left, right - left + 1);
  if (in_bits) pack_bits(body, start);
}

/// Steps and their pictures together, since a request costs a browser more than a picture does.
Response play_frames(Workspace& workspace, Request& request) {
  constexpr int kMostFrames = 16;
  constexpr auto kLongestWait = std::chrono::milliseconds(150);
  const Fields body = Fields::of_body(request);
  const life::Viewport viewport = viewport_in(body);
  // Together they are no larger than the largest view.
  int count = std::min(body.optional_integer("count", 1, kMostFrames).value_or(1),
                       kMostSide * kMostSide / (viewport.columns * viewport.rows));
  const auto deadline = std::chrono::steady_clock::now() + kLongestWait;
  Response frames;
  const auto look = [&](const life::Simulation& simulation) {
    if (!frames.memory) frames = room_for_views(workspace, viewport, true, count);
    append_frame(frames.body, simulation, viewport);
    // Other views must not wait for their turn while a step is taken.
    return --count > 0 && !frames.turn && std::chrono::steady_clock::now() < deadline;
  };
  workspace.sessions.find(request.id)->play(body.number("by"), !body.flag("new_run"), look);
  return frames;
}

Response get_palettes(Workspace& workspace, Request& request) {
  const life::Rule rule = workspace.sessions.find(request.id)->published_desk()->document().rule;
  const auto listed = [](const std::vector<life::Colour>& colours) {
    Value::List list;
    for (const life::Colour colour : colours)
      list.emplace_back(Value::List{colour.red, colour.green, colour.blue});
    return list;
  };
  const auto all = [&](life::Theme theme) {
    return Record{{"states", listed(palette(rule, theme, false))},
                  {"densities", listed(palette(rule, theme, true))},
                  {"shades", listed(palette_in_colour(rule, theme, true))}};
  };
  return json_response({{"light", all(life::Theme::light)}, {"dark", all(life::Theme::dark)}});
}

Response get_file(Workspace& workspace, Request& request) {
  const life::Format format = life::format_named(Fields::of_query(request).text("format"));
  if (format != life::Format::rle && format != life::Format::macrocell) {
    throw InputError("format: expected rle or mc");
  }
  const std::shared_ptr<const Desk> desk = workspace.sessions.find(request.id)->desk();
  return file_response(workspace.context.memory, [&](std::ostream& out) {
    life::write_document_within(out, desk->document(), format, workspace.context);
  });
}

life::PictureOptions picture_options_in(const Fields& body, const Desk& desk,
                                        const Context& context) {
  constexpr int kMostPixelsASide = 8192;
  const auto [corner, columns, rows, shrink] = viewport_in(body);
  const int most_scale = std::min(kMostPixelsASide / std::max(columns, rows), 64);
  const life::Document& document = desk.document();
  return {.window = life::Box{corner.x, corner.y, corner.x + (BigInt(columns) << shrink) - 1,
                              corner.y + (BigInt(rows) << shrink) - 1},
          .scale = body.optional_integer("scale", 1, most_scale).value_or(1),
          .shrink = shrink,
          .grid = body.flag("grid"),
          .theme = theme_in(body),
          .memory = context.memory,
          .envelope = body.flag("envelope") ? desk.envelope : life::Pattern(),
          .hexagons = automaton_of(document).is_hexagonal()};
}

void write_gif(std::ostream& out, const life::Document& document,
               const life::PictureOptions& options, const Fields& body, const Context& context) {
  const std::size_t count = body.optional_integer("frames", 1, 1000).value_or(60);
  const BigInt every = body.has("every") ? body.number("every") : 1;
  life::Simulation simulation(automaton_of(document), document.pattern, context);
  std::vector<life::Pattern> frames = {document.pattern};
  while (frames.size() < count) {
    const double done = static_cast<double>(frames.size()) / static_cast<double>(2 * count);
    if (!context.keep_going(done)) throw Interrupted();
    simulation.advance(every, [&](double /*of_the_step*/) { return context.keep_going(done); });
    // One period loops without a seam.
    const BigInt passed = simulation.generation() - document.pattern.generation();
    if (passed % simulation.automaton().period_in_time() == 0 &&
        simulation.pattern() == frames.front())
      break;
    frames.push_back(simulation.pattern());
  }
  constexpr int kMilliseconds = 80;
  render_gif(out, frames, document.rule, options, kMilliseconds,
             [&](double done) { return context.keep_going((1 + done) / 2); });
}

Response draw_picture(Workspace& workspace, Request& request) {
  enum class Kind { kPng, kSvg, kGif };
  const Fields body = Fields::of_body(request);
  const auto kind =
      body.choice<Kind>("format", {{"png", Kind::kPng}, {"svg", Kind::kSvg}, {"gif", Kind::kGif}});
  Response file;
  workspace.sessions.find(request.id)->arrange([&](Desk& desk, const Context& context) {
    const life::PictureOptions options = picture_options_in(body, desk, context);
    const life::Document& document = desk.document();
    file = file_response(context.memory, [&](std::ostream& out) {
      if (kind == Kind::kPng) render_png(out, document.pattern, document.rule, options);
      if (kind == Kind::kSvg) render_svg(out, document.pattern, document.rule, options);
      if (kind == Kind::kGif) write_gif(out, document, options, body, context);
    });
  });
  return file;
}

Response write_page(Workspace& workspace, Request& request) {
  const Fields body = Fields::of_body(request);
  life::ReplayOptions options;
  if (body.has("every")) options.every = body.number("every");
  Response file;
  workspace.sessions.find(request.id)->arrange([&](Desk& desk, const Context& context) {
    file = file_response(context.memory, [&](std::ostream& out) {
      render_html(out, desk.document(), options, context);
    });
  });
  return file;
}

}  // namespace

std::vector<Route> picture_routes() {
  using enum Method;
  return {
      {kGet, "/api/life/{id}/view", get_view},
      {kPost, "/api/life/{id}/frames", play_frames},
      {kGet, "/api/life/{id}/palettes", get_palettes},
      {kGet, "/api/life/{id}/file", get_file},
      {kPost, "/api/life/{id}/picture", draw_picture},
      {kPost, "/api/life/{id}/page", write_page},
  };
}

}  // namespace gladder::web
