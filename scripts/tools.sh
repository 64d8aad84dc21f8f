# Sourced by scripts/test, with $root set. Installs the programs that are not yet on PATH, from
# Debian's packages where there are any, or else from conda-forge into .tools. It starts no service.

PATH="$root/.venv/bin:$root/node_modules/.bin:$PATH:$root/.tools/bin:$root/.tools/test/bin"

have_any() {
  for name; do
    command -v "$name" >/dev/null && return
  done
  return 1
}

as_root() {
  if [ "$(id -u)" = 0 ]; then "$@"; else sudo "$@"; fi
}

update_apt() {
  have_any apt-get || return 1
  [ -n "${apt_updated:-}" ] || as_root apt-get update -qq || return 1
  apt_updated=yes
}

# Only for clients, browsers and libraries.
from_apt() {
  update_apt && as_root env DEBIAN_FRONTEND=noninteractive \
    apt-get install -qq --yes --no-install-recommends "$@" >/dev/null
}

# unpacked_from_apt PROGRAM: Debian starts a server as soon as it is installed, so the package of
# that name, and what it needs, are only unpacked into .tools.
unpacked_from_apt() {
  update_apt || return 1
  tree="$root/.tools/debian"
  missing=$(apt-get install --simulate --no-install-recommends "$1" | awk '/^Inst/ { print $2 }')
  mkdir -p "$tree" "$root/.tools/bin"
  # shellcheck disable=SC2086
  (cd "$tree" && apt-get download -qq $missing) || return 1
  for package in "$tree"/*.deb; do
    dpkg --extract "$package" "$tree" && rm "$package" || return 1
  done
  [ -x "$tree/usr/bin/$1" ] || return 1
  cat >"$root/.tools/bin/$1" <<END
#!/bin/sh
tree="\${0%/*}/../debian"
for folder in "\$tree"/usr/lib/*-linux-*; do export LD_LIBRARY_PATH="\$folder"; done
exec "\$tree/usr/bin/$1" "\$@"
END
  chmod +x "$root/.tools/bin/$1"
}

from_conda_forge() {
  have_any micromamba || return 1
  verb=create
  [ ! -d "$root/.tools/test" ] || verb=install
  micromamba "$verb" --quiet --yes --prefix "$root/.tools/test" --channel conda-forge "$1"
}

# need HOW DEBIAN_PACKAGE CONDA_PACKAGE COMMAND...: any one of the commands will do.
need() {
  how=$1 debian=$2 conda=$3
  shift 3
  have_any "$@" && return
  echo "Installing $1..." >&2
  "$how" "$debian" || from_conda_forge "$conda" || {
    echo "The tests need $1. Install it, or install micromamba, which can fetch it." >&2
    return 1
  }
}

need_chromium() {
  [ -n "${CHROMIUM:-}" ] && return
  # The headless shell opens a page in half the time, so it is worth having beside Chromium.
  have_any chromium-headless-shell || from_apt chromium-headless-shell fonts-dejavu-core ||
    have_any chromium chromium-browser google-chrome || playwright install --only-shell chromium
}

need_webkit() {
  have_any WebKitWebDriver && have_any Xvfb && return
  echo "Installing WebKit..." >&2
  from_apt webkit2gtk-driver xvfb || {
    echo "The tests need WebKitGTK's WebKitWebDriver, and Xvfb. Install them." >&2
    return 1
  }
}

# The page's bundler needs a newer Node.js than Debian 12 and Ubuntu 24.04 have.
need_node() {
  have_any npm && node -e 'process.exit(process.features.require_module ? 0 : 1)' && return
  PATH="$root/.tools/test/bin:$PATH"
  [ -x "$root/.tools/test/bin/npm" ] || from_conda_forge nodejs || {
    echo "The checks need Node.js 20.19 or later. Install it, or micromamba, which can fetch it." >&2
    return 1
  }
}

install_programs() {
  need from_apt git git git
  need from_apt openssh-client openssh ssh
  need unpacked_from_apt redis-server valkey-server redis-server valkey-server
  need_node
  need_chromium
}

install_programs_for_slow_tests() {
  need unpacked_from_apt caddy caddy caddy
  need from_apt firefox-esr firefox firefox-esr firefox
  need_webkit
}

install_node_packages() {
  installed="$root/node_modules/.installed-lock"
  cmp -s "$root/package-lock.json" "$installed" && return
  npm ci --no-audit --no-fund
  cp "$root/package-lock.json" "$installed"
}
