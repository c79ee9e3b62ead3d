#include <fmt/format.h>

#include <algorithm>
#include <ostream>

#include "gladder/error.h"
#include "render/picture_layout.h"

namespace gladder::life {
namespace {

/// Maps whole numbers of any size to pixels, with ticks at round numbers.
class PlotAxis {
 public:
  PlotAxis(const BigInt& least, const BigInt& most, double start, double end)
      : start_(start), end_(end) {
    constexpr int kMostTicks = 8;
    const BigInt span = std::max<BigInt>(most - least, 1);
    const std::size_t digits = (span / kMostTicks).to_string().size();
    const BigInt power = BigInt::parse(fmt::format("1e{}", digits - 1));
    for (const int factor : {10, 5, 2, 1}) {
      if (power * factor * kMostTicks >= span) step_ = power * factor;
    }
    if (step_ == 0) step_ = power * 10;
    first_ = least / step_ * step_;
    last_ = (least + span + step_ - 1) / step_ * step_;
  }

  [[nodiscard]] double place(const BigInt& value) const {
    constexpr int kParts = 1 << 20;
    return start_ +
           (end_ - start_) * ((value - first_) * kParts / (last_ - first_)).to_double() / kParts;
  }

  [[nodiscard]] std::vector<BigInt> ticks() const {
    std::vector<BigInt> values;
    for (BigInt value = first_; value <= last_; value += step_) values.push_back(value);
    return values;
  }

 private:
  double start_;
  double end_;
  BigInt step_;
  BigInt first_;
  BigInt last_;
};

/// "2500", or "2.5e30" where the digits would not fit.
std::string tick_label(const BigInt& value) {
  std::string digits = value.to_string();
  if (digits.size() <= 7 || value < 0) return digits;
  std::string fraction = digits.substr(1, 5);
  fraction.erase(fraction.find_last_not_of('0') + 1);
  return fmt::format("{}{}{}e{}", digits[0], fraction.empty() ? "" : ".", fraction,
                     digits.size() - 1);
}

}  // namespace

void render_population_plot(std::ostream& out, std::span<const PopulationSample> series,
                            Theme theme) {
  constexpr int kWidth = 800;
  constexpr int kHeight = 400;
  constexpr int kLeft = 72;
  constexpr int kRight = kWidth - 36;
  constexpr int kTop = 44;
  constexpr int kBottom = kHeight - 56;
  if (series.empty()) throw InputError("a plot needs at least one sample");

  const auto [first, last] = std::ranges::minmax(series, {}, &PopulationSample::generation);
  const BigInt peak = std::ranges::max(series, {}, &PopulationSample::population).population;
  const PlotAxis across(first.generation, last.generation, kLeft, kRight);
  const PlotAxis up(0, peak, kBottom, kTop);
  const std::vector<Colour> colours = palette(Rule(), theme, false);

  out << fmt::format(
      R"(<svg xmlns="http://www.w3.org/2000/svg" width="{0}" height="{1}" viewBox="0 0 {0} {1}")"
      R"( font-family="system-ui, sans-serif" font-size="13" fill="{3}" text-anchor="middle">
<title>Population by generation</title>
<rect width="{0}" height="{1}" fill="{2}"/>
<text x="{4}" y="26" font-weight="600">Population</text>
<text x="{5}" y="{6}" font-weight="600">Generation</text>
)",
      kWidth, kHeight, css_colour(colours[0]), css_colour(blend(colours[0], colours[1], 0.8)),
      kLeft, (kLeft + kRight) / 2, kHeight - 12);
  for (const BigInt& tick : up.ticks()) {
    out << fmt::format(R"(<path d="M{} {:.1f}H{}" stroke="{}"/>)"
                       R"(<text x="{}" y="{:.1f}" text-anchor="end">{}</text>)"
                       "\n",
                       kLeft, up.place(tick), kRight,
                       css_colour(blend(colours[0], colours[1], 0.12)), kLeft - 8,
                       up.place(tick) + 4, tick_label(tick));
  }
  for (const BigInt& tick : across.ticks()) {
    out << fmt::format("<text x=\"{:.1f}\" y=\"{}\">{}</text>\n", across.place(tick), kBottom + 20,
                       tick_label(tick));
  }
  out << R"(<polyline fill="none" stroke="#0d9488" stroke-width="1.5" stroke-linejoin="round")"
         R"( points=")";
  for (const PopulationSample& point : series) {
    out << fmt::format("{:.1f},{:.1f} ", across.place(point.generation),
                       up.place(point.population));
  }
  out << fmt::format(
      "\"/>\n<circle cx=\"{:.1f}\" cy=\"{:.1f}\" r=\"3\" fill=\"#0d9488\"/>\n</svg>\n",
      across.place(last.generation), up.place(last.population));
}

}  // namespace gladder::life
