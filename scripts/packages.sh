# shellcheck shell=bash disable=SC2034
# The Debian and Ubuntu packages that each script needs, and how to get them. Sourced, not run.

build_packages=(
  cmake g++ ninja-build pkg-config
  libcli11-dev libcpp-httplib-dev libfmt-dev libgif-dev libgmp-dev libhwy-dev libpng-dev libssl-dev
  libcadical-dev libcsv-dev libicu-dev libtbb-dev libutf8proc-dev libzip-dev
  nlohmann-json3-dev zlib1g-dev
  scowl wamerican
)
test_packages=(
  libgmock-dev libgtest-dev
  libopenmpi-dev openmpi-bin procps time
  opencl-c-headers pocl-opencl-icd
  golly python3-networkx python3-pil python3-pytest wfrench wngerman
  hunspell hunspell-de-de hunspell-el hunspell-es hunspell-pl
)
sanitize_packages=(clang-19 libclang-rt-19-dev llvm-19) # LLVM names the functions in a report.
lint_packages=(clang-format-19 clang-tidy-19 git node-typescript python3-venv shellcheck)
bench_packages=(cadical libopenmpi-dev openmpi-bin python3-matplotlib python3-venv golly python3-igraph python3-networkx python3-scipy time wamerican-insane hunspell-pl hunspell-tools)
wheel_packages=(git python3-dev python3-venv)
# These are compiled in, so a wheel carries their notices too.
compiled_in_packages=(libcadical-dev libcli11-dev libhwy-dev nlohmann-json3-dev)

# Installs those of the named packages that are missing. Leaves apt alone if none is.
install_missing() {
  local package missing=() as_root=()
  if ! command -v dpkg-query >/dev/null; then
    echo "This is not Debian or Ubuntu; make sure that you have the likes of: $*" >&2
    return 0
  fi
  for package in "$@"; do
    if [[ $(dpkg-query -W -f='${db:Status-Status}\n' "$package" 2>/dev/null) != installed* ]]; then
      missing+=("$package")
    fi
  done
  ((${#missing[@]} > 0)) || return 0

  if ((EUID != 0)); then
    if ! command -v sudo >/dev/null; then
      echo "Packages are missing. As root, run: apt-get install ${missing[*]}" >&2
      return 1
    fi
    as_root=(sudo)
  fi
  echo "Installing ${missing[*]}" >&2
  # One unreachable source fails the update, though the others may well have all that is needed.
  "${as_root[@]}" apt-get update -qq >&2 || true
  "${as_root[@]}" env DEBIAN_FRONTEND=noninteractive apt-get install -y -qq \
    -o DPkg::Lock::Timeout=300 --no-install-recommends "${missing[@]}" >&2
}

# Makes a virtual environment with a file's requirements, unless it has them already.
# Usage: python_tools FOLDER REQUIREMENTS [PYTHON [OPTION FOR VENV]]
python_tools() {
  cmp -s "$2" "$1/requirements.txt" && return 0
  "${3:-/usr/bin/python3}" -m venv "${@:4}" "$1"
  "$1/bin/pip" install --quiet --requirement "$2" >&2
  cp "$2" "$1/requirements.txt"
}

# Adds UMI-tools to a virtual environment. Its build needs a setuptools that still has pkg_resources.
install_umi_tools() {
  install_missing gcc python3-dev
  "$1/bin/pip" install --quiet --no-compile 'setuptools<81' wheel >&2
  "$1/bin/pip" install --quiet --no-compile --no-build-isolation umi-tools==1.1.6 >&2
}

# Debian's Chromium, and Playwright to drive it. Pillow and pytest are Debian's too.
install_browser() {
  install_missing chromium fonts-dejavu-core python3-pil python3-pytest python3-venv
  python_tools build/browser-tools tests/browser/requirements.txt /usr/bin/python3 \
    --system-site-packages
}
