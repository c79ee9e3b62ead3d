#include "census/network.h"

#include <dlfcn.h>
#include <fmt/format.h>

#include <cstdlib>
#include <filesystem>

#include "gladder/error.h"

namespace gladder::cli {
namespace {

bool is_one_of_several_ranks() {
  const char* const size = std::getenv("OMPI_COMM_WORLD_SIZE");
  // Slurm's srun starts ranks through PMIx, without Open MPI's own variables.
  return size != nullptr ? std::string_view(size) != "1" : std::getenv("PMIX_RANK") != nullptr;
}

}  // namespace

std::unique_ptr<Network> Network::join() {
  if (!is_one_of_several_ranks()) return nullptr;
  const std::filesystem::path folder =
      std::filesystem::read_symlink("/proc/self/exe").parent_path();
  std::filesystem::path plug_in = folder / "gladder-mpi.so";
  if (!exists(plug_in)) plug_in = folder / GLADDER_PLUG_IN_FOLDER / plug_in.filename();
  // Open MPI's own plug-ins need its symbols to be global.
  void* const library = dlopen(plug_in.c_str(), RTLD_NOW | RTLD_GLOBAL);
  void* const entry = library != nullptr ? dlsym(library, "gladder_join_network") : nullptr;
  if (entry == nullptr) {
    throw Error(fmt::format(
        "cannot run under MPI: {}; install libopenmpi-dev and build Gladder again", dlerror()));
  }
  return std::unique_ptr<Network>(reinterpret_cast<decltype(&gladder_join_network)>(entry)());
}

}  // namespace gladder::cli
