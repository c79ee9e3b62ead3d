#include "gladder/version.h"

namespace gladder {

std::string_view version() { return GLADDER_VERSION; }

}  // namespace gladder
