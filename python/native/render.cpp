#include "gladder/life/render.h"

#include "bindings.h"
#include "gladder/life/document.h"
#include "gladder/output_file.h"
#include "long_call.h"

namespace gladder::python {
namespace {

life::PictureOptions picture_options(nb::handle box, int size, bool grid, life::Theme theme) {
  life::PictureOptions options{.size = size, .grid = grid, .theme = theme};
  if (!box.is_none()) options.window = to_box(box);
  return options;
}

nb::bytes draw_gif(const life::Document& first, const std::vector<life::Pattern>& frames,
                   nb::handle box, int size, bool grid, life::Theme theme, int milliseconds,
                   const Context& context, nb::handle callback) {
  life::PictureOptions options = picture_options(box, size, grid, theme);
  options.memory = context.memory;
  std::ostringstream out;
  out.exceptions(std::ios::badbit);
  long_call(callback, [&](const Progress& progress) {
    render_gif(out, frames, first.rule, options, milliseconds, progress);
    return true;
  });
  return nb::bytes(out.view().data(), out.view().size());
}

void save_bytes(const std::filesystem::path& path, const nb::bytes& content) {
  const std::string_view bytes(content.c_str(), content.size());
  const nb::gil_scoped_release release;
  OutputFile file(path);
  file.stream() << bytes;
  file.commit();
}

}  // namespace

void bind_render(nb::module_& module) {
  nb::enum_<life::Theme>(module, "Theme")
      .value("light", life::Theme::light)
      .value("dark", life::Theme::dark);

  module.def(
      "render_png",
      [](const life::Document& document, nb::handle box, int size, bool grid, life::Theme theme,
         const std::optional<life::Pattern>& envelope,
         std::map<std::int64_t, life::Pattern> periods) {
        life::PictureOptions options = picture_options(box, size, grid, theme);
        options.envelope = envelope.value_or(life::Pattern());
        options.periods = std::move(periods);
        return bytes_from(
            [&](std::ostream& out) { render_png(out, document.pattern, document.rule, options); });
      },
      nb::arg(), nb::arg().none(), nb::arg(), nb::arg(), nb::arg(), nb::arg().none(), nb::arg());
  module.def("render_gif", draw_gif, nb::arg(), nb::arg(), nb::arg().none(), nb::arg(), nb::arg(),
             nb::arg(), nb::arg(), nb::arg(), nb::arg().none());
  module.def("save_bytes", save_bytes);
}

}  // namespace gladder::python
