#include "gladder/life/render.h"

#include "bindings.h"
#include "conversions.h"
#include "gladder/life/document.h"

namespace gladder::python {

void bind_render(nb::module_& module) {
  nb::enum_<life::Theme>(module, "Theme")
      .value("light", life::Theme::light)
      .value("dark", life::Theme::dark);

  module.def(
      "render_png",
      [](const life::Document& document, nb::handle box, int size, bool grid, life::Theme theme,
         const std::optional<life::Pattern>& envelope,
         std::map<std::int64_t, life::Pattern> periods) {
        life::PictureOptions options{.size = size, .grid = grid, .theme = theme};
        if (!box.is_none()) options.window = to_box(box);
        options.envelope = envelope.value_or(life::Pattern());
        options.periods = std::move(periods);
        return bytes_from(
            [&](std::ostream& out) { render_png(out, document.pattern, document.rule, options); });
      },
      nb::arg(), nb::arg().none(), nb::arg(), nb::arg(), nb::arg(), nb::arg().none(), nb::arg());
}

}  // namespace gladder::python
