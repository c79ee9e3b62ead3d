#include <array>

#include "rule/names.h"

namespace gladder::life {

std::span<const NamedRule> described_rules() {
  static constexpr auto kRules = std::to_array<NamedRule>({
      {"Life", "B3/S23", "Conway's Game of Life"},
      {"Conway", "B3/S23", "another name for Life"},
      {"Conway's Life", "B3/S23", "another name for Life"},
      {"HighLife", "B36/S23", "like Life, with a small replicator"},
      {"Seeds", "B2/S", "every cell dies at once, yet most patterns explode"},
      {"Day & Night", "B3678/S34678", "live and dead cells behave alike"},
      {"Life without Death", "B3/S012345678", "ink blots and ladders"},
      {"Replicator", "B1357/S1357", "every pattern copies itself"},
      {"Fredkin", "B1357/S02468", "every pattern copies itself"},
      {"2x2", "B36/S125", "patterns of 2x2 blocks stay so"},
      {"34 Life", "B34/S34", "many small oscillators"},
      {"Amoeba", "B357/S1358", "large, restless blobs"},
      {"Anneal", "B4678/S35678", "regions smooth their borders"},
      {"Coral", "B3/S45678", "slow growth with a coral's texture"},
      {"Diamoeba", "B35678/S5678", "diamonds with restless borders"},
      {"DryLife", "B37/S23", "like Life, but slowly explosive"},
      {"Gnarl", "B1/S1", "one cell grows a fractal"},
      {"Maze", "B3/S12345", "grows a maze"},
      {"Mazectric", "B3/S1234", "grows a maze with long corridors"},
      {"Morley", "B368/S245", "slow spaceships of high period"},
      {"Move", "B368/S245", "another name for Morley"},
      {"Pedestrian Life", "B38/S23", "like Life, with natural oblique spaceships"},
      {"Serviettes", "B234/S", "lace-like growth"},
      {"AntiLife", "B0123478/S01234678", "Life with live and dead exchanged"},
      {"tlife", "B3/S2-i34q", "isotropic, with a common T-shaped spaceship"},
      {"Just Friends", "B2-a/S12", "isotropic; adjacent parents have no child"},
      {"Brian's Brain", "/2/3", "three states, full of spaceships"},
      {"Star Wars", "345/2/4", "four states: fortresses and fleets"},
      {"Frogs", "12/34/3", "three states, with hopping spaceships"},
      {"Bugs", "R5,C0,M1,S34..58,B34..45,NM", "range 5, with hollow spaceships"},
      {"Bosco's Rule", "R5,C0,M1,S34..58,B34..45,NM", "another name for Bugs"},
      {"Majority", "R4,C0,M1,S41..81,B41..81,NM", "range 4; each cell follows the vote"},
      {"Waffle", "R7,C0,M1,S100..200,B75..170,NM", "range 7; grows a waffle"},
      {"LifeHistory", "LifeHistory", "Life with a trail, marks and walls"},
      {"WireWorld", "WireWorld", "electrons on wires"},
  });
  return kRules;
}

std::span<const NamedRule> well_known_rules() {
  static const std::vector<NamedRule> rules = [] {
    std::vector<NamedRule> all(described_rules().begin(), described_rules().end());
    std::string_view table = community_names_table().substr(1);
    while (!table.empty()) {
      const std::string_view line = table.substr(0, table.find('\n'));
      const std::size_t tab = line.find('\t');
      all.push_back({line.substr(0, tab), line.substr(tab + 1), ""});
      table.remove_prefix(line.size() + 1);
    }
    return all;
  }();
  return rules;
}

}  // namespace gladder::life
