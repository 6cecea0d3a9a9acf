# shellcheck shell=bash
# Finds or installs the tools that ./dev needs. It prefers tools on PATH, then conda-forge, then rustup and cargo.
# What it installs goes in a cache outside the checkout, except for rustup's targets and the system's browsers.

CACHE=${SIGMA_ZERO_CACHE:-${XDG_CACHE_HOME:-$HOME/.cache}/sigma-zero}
RUST=1.96
TRUNK=0.21.14
WASM_OPT=0.116.1
TORCH=2.13.0
WASM_BINDGEN=$(sed -n 's/^wasm-bindgen = .*"=\([0-9.]*\)".*/\1/p' Cargo.toml)
CONDA_TOOLS="$CACHE/conda-rust-$RUST"

say() { echo "dev: $*" >&2; }
fail() { say "$@" && exit 1; }
has() { command -v "$1" >/dev/null; }

# Whether the first version number that a command prints is at least the given one.
is_at_least() {
  local least=$1 found
  shift
  found=$("$@" 2>/dev/null | grep -oE '[0-9]+(\.[0-9]+)*' | head -n 1) || return 1
  [ "$(printf '%s\n' "$least" "$found" | sort -V | head -n 1)" = "$least" ]
}

has_pinned_rustc() { [[ "$(rustc --version 2>/dev/null)" == "rustc $RUST."* ]]; }
has_rust() {
  has_pinned_rustc && cargo clippy --version >/dev/null 2>&1 && cargo fmt --version >/dev/null 2>&1 &&
    [ -d "$(rustc --print target-libdir --target wasm32-unknown-unknown)" ]
}
has_trunk() { is_at_least "$TRUNK" env -u NO_COLOR trunk --version; }
has_wasm_opt() { is_at_least 116 wasm-opt --version; }
has_page_tools() { has_rust && has_trunk && has_wasm_opt; }
has_node() { is_at_least 20.19 node --version && has npm; }

find_conda() { command -v micromamba || command -v mamba || command -v conda; }
has_conda() { [ -e "$CONDA_TOOLS/complete" ] || find_conda >/dev/null; }

# Rustup may have the pinned Rust already, though not as its default.
select_installed_rust() {
  if ! has_pinned_rustc && has rustup && [[ $'\n'$(rustup toolchain list) == *$'\n'"$RUST-"* ]]; then
    export RUSTUP_TOOLCHAIN=$RUST
  fi
}

# Names at once all that is missing and cannot be installed from here, before minutes go into compiling. Its arguments
# are what the command uses beside Rust: page, node or python.
check_machine() {
  local uses=" $* " missing=()
  select_installed_rust
  [[ $uses != *" python "* ]] || has python3 || missing+=("Python 3")
  # Conda brings all of the rest.
  if ! has_conda; then
    has_rust || has rustup || missing+=("rustup (https://rustup.rs)")
    has "${CC:-cc}" || missing+=("a C compiler, to link with")
    [[ $uses != *" page "* ]] || has_wasm_opt || [ -x "$CACHE/wasm-opt-$WASM_OPT/bin/wasm-opt" ] || has "${CXX:-c++}" ||
      missing+=("a C++ compiler, to build wasm-opt")
    [[ $uses != *" node "* ]] || has_node || missing+=("Node.js 20.19 or later, with npm")
  fi
  [ ${#missing[@]} = 0 ] || fail "install what is missing, and run this again:$(printf '\n  - %s' "${missing[@]}")"
}

# Fails if there is no conda client.
use_conda_tools() {
  local client script
  if [ ! -e "$CONDA_TOOLS/complete" ]; then
    client=$(find_conda) || return 1
    say "installing Rust $RUST, Trunk, binaryen and Node.js from conda-forge into $CONDA_TOOLS"
    rm -rf "$CONDA_TOOLS"
    "$client" create --yes --quiet --prefix "$CONDA_TOOLS" --override-channels --channel conda-forge \
      "rust=$RUST" "rust-std-wasm32-unknown-unknown=$RUST" "trunk=$TRUNK" binaryen=121 nodejs=22 >&2 ||
      fail "conda could not install the tools"
    touch "$CONDA_TOOLS/complete"
  fi
  export CONDA_PREFIX="$CONDA_TOOLS" PATH="$CONDA_TOOLS/bin:$PATH"
  # Conda's Rust expects its own linker, which these scripts name.
  for script in "$CONDA_TOOLS"/etc/conda/activate.d/*.sh; do
    set +u
    # shellcheck disable=SC1090
    source "$script"
    set -u
  done
}

use_crate() {
  local crate=$1 version=$2 program=$3 root="$CACHE/$3-$2"
  if [ ! -x "$root/bin/$program" ]; then
    say "building $crate $version into $root, which takes some minutes"
    cargo install --locked --root "$root" --bin "$program" "$crate@$version"
  fi
  export PATH="$root/bin:$PATH"
}

use_rustup() {
  has rustup || fail "install rustup (https://rustup.rs) or micromamba, and run this again"
  say "adding Rust $RUST, the wasm target, clippy and rustfmt with rustup"
  if ! has_pinned_rustc; then
    rustup toolchain install --profile minimal "$RUST"
    export RUSTUP_TOOLCHAIN=$RUST
  fi
  rustup target add wasm32-unknown-unknown
  rustup component add clippy rustfmt
}

# The same Rust as for the page, so that all commands share their builds.
need_rust() {
  has_page_tools || use_conda_tools || has_rust || use_rustup
}

need_wasm_tools() {
  if ! has_page_tools && ! use_conda_tools; then
    has_rust || use_rustup
    has_trunk || use_crate trunk "$TRUNK" trunk
    has_wasm_opt || use_crate wasm-opt "$WASM_OPT" wasm-opt
  fi
  # The generator must be of the very same version as the library.
  [ "$(wasm-bindgen --version 2>/dev/null)" = "wasm-bindgen $WASM_BINDGEN" ] ||
    use_crate wasm-bindgen-cli "$WASM_BINDGEN" wasm-bindgen
}

install_from_system() {
  local as_root=()
  has apt-get || fail "install $*, and run this again"
  [ "$(id -u)" = 0 ] || as_root=(sudo)
  say "installing $* with apt-get"
  "${as_root[@]}" apt-get update -qq
  "${as_root[@]}" env DEBIAN_FRONTEND=noninteractive apt-get install -y -qq "$@" >/dev/null
}

need_node_packages() {
  local folder=$1
  has_node || use_conda_tools || fail "install Node.js 20.19 or later, and run this again"
  if ! cmp -s "$folder/package-lock.json" "$folder/node_modules/.installed"; then
    say "installing the npm packages of $folder/package.json"
    (cd "$folder" && npm ci --ignore-scripts --no-audit --no-fund --loglevel=error && cp package-lock.json node_modules/.installed)
  fi
}

new_venv() {
  python3 -c 'import ensurepip' 2>/dev/null || install_from_system python3-venv
  python3 -m venv --clear "$1"
}

need_python_packages() {
  local root="$CACHE/python-$1" requirements=$2
  if ! cmp -s "$requirements" "$root/installed"; then
    say "installing the Python packages of $requirements into $root"
    new_venv "$root"
    "$root/bin/pip" install --quiet --disable-pip-version-check -r "$requirements"
    cp "$requirements" "$root/installed"
  fi
}

# What builds and tests the Python package. Conda's PyTorch comes without the gigabytes of CUDA that pip's has.
need_package_python() {
  local root="$CACHE/python-package" client wanted from_pip=()
  PACKAGE_PYTHON="$root/bin/python"
  wanted=$(echo "$TORCH" && cat python/requirements.txt scripts/requirements.txt)
  [ "$wanted" != "$(cat "$root/installed" 2>/dev/null)" ] || return 0
  say "installing PyTorch and the packages of python/requirements.txt into $root"
  rm -rf "$root"
  if client=$(find_conda); then
    "$client" create --yes --quiet --prefix "$root" --override-channels --channel conda-forge \
      python=3.12 pip "pytorch=$TORCH=cpu_generic*" >&2
  else
    new_venv "$root"
    from_pip=("torch==$TORCH")
  fi
  "$PACKAGE_PYTHON" -m pip install --quiet --disable-pip-version-check --root-user-action ignore \
    -r python/requirements.txt "${from_pip[@]}"
  echo "$wanted" >"$root/installed"
}

# Exported SQL is tested on real servers. Debian keeps them off the PATH.
need_databases() {
  has postgres || compgen -G '/usr/lib/postgresql/*/bin/postgres' >/dev/null || install_from_system --no-install-recommends postgresql
  has mariadbd || [ -x /usr/sbin/mariadbd ] || install_from_system --no-install-recommends mariadb-server-core mariadb-client-core
}

# Exported LaTeX and DOT are compiled.
need_typesetters() {
  has pdflatex || install_from_system --no-install-recommends texlive-latex-base
  has dot || install_from_system --no-install-recommends graphviz
}

find_chromium() { command -v chromium || command -v chromium-browser || command -v google-chrome; }
find_firefox() { command -v firefox-esr || command -v firefox; }
find_webkit() { find /usr/lib /usr/libexec -maxdepth 3 -path '*webkit2gtk-4.*/MiniBrowser' 2>/dev/null | sort | tail -n 1; }

# CHROMIUM and FIREFOX name the programs, if they are not on PATH. WEBKIT names WebKitGTK's MiniBrowser.
need_browsers() {
  [ -n "${CHROMIUM:-}" ] || find_chromium >/dev/null || install_from_system chromium fonts-liberation fonts-dejavu-core
  [ -n "${FIREFOX:-}" ] || find_firefox >/dev/null || install_from_system firefox-esr
  CHROMIUM=${CHROMIUM:-$(find_chromium)} FIREFOX=${FIREFOX:-$(find_firefox)}
  { has WebKitWebDriver && has xvfb-run; } || install_from_system --no-install-recommends webkit2gtk-driver xvfb xauth dbus-x11
  WEBKIT=${WEBKIT:-$(find_webkit)}
  export CHROMIUM FIREFOX WEBKIT
}
