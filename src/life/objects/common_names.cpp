#include <algorithm>
#include <utility>

#include "gladder/life/census.h"

namespace gladder::life {

std::string_view common_name(std::string_view apgcode, std::string_view rule) {
  using Name = std::pair<std::string_view, std::string_view>;
  // A still life has its name under any rule. What moves may be another thing with the same cells.
  static constexpr Name kNames[] = {
      {"xs4_33", "block"},
      {"xs4_252", "tub"},
      {"xs5_253", "boat"},
      {"xs6_696", "beehive"},
      {"xs6_356", "ship"},
      {"xs6_25a4", "barge"},
      {"xs6_39c", "aircraft carrier"},
      {"xs6_bd", "snake"},
      {"xs7_2596", "loaf"},
      {"xs7_25ac", "long boat"},
      {"xs7_178c", "eater 1"},
      {"xs7_3lo", "long snake"},
      {"xs8_6996", "pond"},
      {"xs8_69ic", "mango"},
      {"xs8_25ak8", "long barge"},
      {"xs8_35ac", "long ship"},
      {"xs8_3pm", "shillelagh"},
      {"xs8_178k8", "tub with tail"},
      {"xs8_312ko", "canoe"},
      {"xs8_32qk", "hook with tail"},
      {"xs9_31ego", "integral sign"},
      {"xs9_178ko", "trans-boat with tail"},
      {"xs9_178kc", "cis-boat with tail"},
      {"xs9_4aar", "hat"},
      {"xs9_25ako", "very long boat"},
      {"xs10_g8o652z01", "boat-tie"},
      {"xs10_35ako", "very long ship"},
      {"xs10_32qr", "block on table"},
      {"xs11_g8o652z11", "boat tie ship"},
      {"xs11_g0s453z11", "elevener"},
      {"xs12_g8o653z11", "ship-tie"},
      {"xs12_raar", "table on table"},
      {"xs14_g88m952z121", "half-bakery"},
      {"xs14_69bqic", "paperclip"},
      {"xs14_g88b96z123", "big S"},
      {"xs15_354cgc453", "moose antlers"},
      {"xs16_g88m996z1221", "bipond"},
      {"xs16_j1u0696z11", "beehive on dock"},
      {"xs18_rhe0ehr", "dead spark coil"},
      {"xp2_7", "blinker"},
      {"xp2_7e", "toad"},
      {"xp2_318c", "beacon"},
      {"xp2_2a54", "clock"},
      {"xp2_rhewehr", "spark coil"},
      {"xp3_co9nas0san9oczgoldlo0oldlogz1047210127401", "pulsar"},
      {"xp15_4r4z4r4", "pentadecathlon"},
      {"xq4_153", "glider"},
      {"xq4_6frc", "lightweight spaceship"},
      {"xq4_27dee6", "middleweight spaceship"},
      {"xq4_27deee6", "heavyweight spaceship"},
      {"yl144_1_16_afb5f3db909e60548f086e22ee3353ac", "block-laying switch engine"},
      {"yl384_1_59_7aeb1999980c43b4945fb7fcdb023326", "glider-producing switch engine"},
  };
  if (rule != "B3/S23" && !apgcode.starts_with("xs")) return {};
  const auto* const found = std::ranges::find(kNames, apgcode, &Name::first);
  return found != std::end(kNames) ? found->second : std::string_view();
}

}  // namespace gladder::life
