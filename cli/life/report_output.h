#pragma once

#include <functional>
#include <optional>
#include <ostream>
#include <string>
#include <string_view>
#include <vector>

#include "command.h"
#include "output.h"

namespace gladder::cli {

/// Adds --output, --json and --csv.
[[nodiscard]] std::vector<Parameter> with_report_parameters(std::vector<Parameter> parameters,
                                                            std::string json_help);

/// Where a result goes that can be a table, JSON, CSV or a page. The file is opened first, so that
/// no long run is wasted on a bad name.
class ReportOutput {
 public:
  enum class Form { table, json, csv, html };
  using Write = std::function<void(std::ostream&, Form)>;

  /// Messages call the result `what`.
  ReportOutput(const Arguments& arguments, std::string_view what);

  /// Returns the name of the file, if there is one.
  std::optional<std::string> save(const Write& write);
  void save_and_print(const Write& write);

 private:
  std::optional<Form> printed_;
  Form saved_ = Form::table;
  std::string file_name_;
  std::optional<Output> file_;
};

}  // namespace gladder::cli
