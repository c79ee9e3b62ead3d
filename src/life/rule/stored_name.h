#pragma once

// Checkpoints and censuses hold a rule's canonical name, as the version that wrote them spelled it.

#include <optional>
#include <string>
#include <string_view>

namespace gladder::life {

/// Today's canonical spelling of a stored name. That of a rule file stays as it is.
[[nodiscard]] std::string present_name_of(std::string_view stored);

/// Version 0.1.0 ran a two-state hexagonal MAP as its mirror image. For such a name, gives today's
/// name of the rule that it ran. Nullopt for any other, and if the mirror makes no difference.
[[nodiscard]] std::optional<std::string> mirror_image_of_map(std::string_view name);

}  // namespace gladder::life
