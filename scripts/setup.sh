# What scripts/demo, scripts/test and scripts/check need, fetched only when it is missing.
# All goes into this checkout, but for Debian's packages, which are used when run as root.
# shellcheck shell=bash

set -euo pipefail
cd "$(dirname "${BASH_SOURCE[0]}")/.."

TOOLS="$PWD/.tools"
mkdir -p "$TOOLS/bin"
export PATH="$PWD/.venv/bin:$TOOLS/bin:$TOOLS/uv/bin:$PATH"

say() { printf '==> %s\n' "$*" >&2; }
fail() { printf 'Error: %s\n' "$*" >&2; exit 1; }
have() { command -v "$1" >/dev/null; }

find_python() {
  local name
  for name in python3 python3.13 python3.12 python3.11 python; do
    if "$name" -c 'import sys; assert sys.version_info >= (3, 11); print(sys.executable)' 2>/dev/null; then
      return
    fi
  done
  fail "Cartwise needs Python 3.11 or later, and there is none on PATH."
}

# The arguments go to `uv sync`.
# shellcheck disable=SC2120
set_up_python() {
  local python
  python=$(find_python)
  if [ ! -x "$TOOLS/uv/bin/uv" ]; then
    say "Fetching uv"
    # Debian ships Python without the venv module, and some Pythons come without pip.
    if "$python" -m venv "$TOOLS/pip" >/dev/null 2>&1; then
      set_up_uv "$TOOLS/pip/bin/python"
    else
      set_up_uv "$python"
    fi
  fi
  say "Installing the Python packages"
  VIRTUAL_ENV='' UV_PROJECT_ENVIRONMENT=.venv "$TOOLS/uv/bin/uv" sync --quiet --locked --inexact --python "$python" "$@"
}

set_up_uv() {
  "$1" -m pip install --quiet --disable-pip-version-check --no-user --upgrade --target "$TOOLS/uv" 'uv==0.14.*' ||
    fail "pip could not fetch uv. It needs the network, and Python's venv or pip module (Debian: python3-venv)."
}

# Takes "include" or "omit", for the development packages. The demo starts much sooner without them.
set_up_node() {
  if ! have npm || ! node -e 'process.exit(parseInt(process.versions.node) < 20 ? 1 : 0)' 2>/dev/null; then
    fail "Building the extension needs Node 20 or later, with npm, on PATH."
  fi
  local lock=extension/package-lock.json installed=extension/node_modules/.installed
  if ! cmp -s $lock $installed-include && ! cmp -s $lock "$installed-$1"; then
    say "Installing the extension's packages"
    npm --prefix extension ci "--$1=dev" --no-audit --no-fund --loglevel=error
    cp $lock "$installed-$1"
  fi
}

set_up_extension() {
  set_up_node "$1"
  say "Building the extension"
  npm --prefix extension run --silent build
}

provide() { ln -sf "$2" "$TOOLS/bin/$1"; }

from_debian() {
  [ "$(id -u)" = 0 ] && grep -qsx 'ID=debian' /etc/os-release || return 1
  say "Installing Debian's $*"
  if [ -z "${apt_is_updated:-}" ]; then apt-get update -qq || return 1; fi
  apt_is_updated=yes
  DEBIAN_FRONTEND=noninteractive apt-get install -qq --no-install-recommends "$@" >/dev/null
}

from_conda_forge() {
  have micromamba || return 1
  say "Installing conda-forge's $1"
  micromamba create --quiet --yes --prefix "$TOOLS/conda/$1" --override-channels --channel conda-forge "$1" >/dev/null &&
    provide "$1" "$TOOLS/conda/$1/bin/$1"
}

fetch_chromium() {
  from_debian chromium fonts-dejavu-core && return
  set_up_node include
  say "Fetching Playwright's Chromium"
  local path
  path=$(
    cd extension && export PLAYWRIGHT_BROWSERS_PATH="$TOOLS/playwright" &&
      npx playwright-core install --no-shell chromium >&2 &&
      node -p 'require("playwright-core").chromium.executablePath()'
  ) || return 1
  # Not a link, because on macOS the browser looks for its files beside the path it was started by.
  printf '#!/usr/bin/env bash\nexec %q "$@"\n' "$path" >"$TOOLS/bin/chromium"
  chmod +x "$TOOLS/bin/chromium"
}

set_up_test_programs() {
  have "${CARTWISE_CHROMIUM:-chromium}" || fetch_chromium ||
    fail "The tests need Chromium, and it could not be fetched. Put it on PATH, or name it in CARTWISE_CHROMIUM."
  # redis-tools holds the server's program under another name, and unlike redis-server it starts no service.
  have redis-server || { from_debian redis-tools && provide redis-server /usr/bin/redis-check-rdb; } ||
    from_conda_forge redis-server || say "No redis-server: the tests will use the embedded server"
  have firefox-esr || have firefox || from_debian firefox-esr || say "No Firefox: its tests will be skipped"
  have geckodriver || from_conda_forge geckodriver || say "No geckodriver: Firefox's tests will be skipped"
  have docker-compose || docker compose version >/dev/null 2>&1 || from_conda_forge docker-compose ||
    say "No Docker Compose: the check of its file will be skipped"
}
