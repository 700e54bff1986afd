# shellcheck shell=bash
# Sourced by the other scripts. Puts Node, pnpm and the dependencies in place, all inside the checkout.
# It writes only to stderr, because stdout may belong to Pi's RPC or JSON mode.

root=$(cd "$(dirname "${BASH_SOURCE[0]}")/.." && pwd)
toolchain="$root/.toolchain"
export TURBO_TELEMETRY_DISABLED=1 TURBO_NO_UPDATE_NOTIFIER=1
# Git Bash would take a task of turbo's such as //#lint for a path, and rewrite it.
export MSYS2_ARG_CONV_EXCL='//#'

say() { printf 'pi-consort: %s\n' "$*" >&2; }
die() { say "$*"; exit 1; }

# Pi needs 22.19.
node_is_new_enough() {
  "$1" -e 'const [major, minor] = process.versions.node.split(".").map(Number);
    process.exit(major > 22 || (major === 22 && minor >= 19) ? 0 : 1)' 2>/dev/null
}

npm_install_private() {
  command -v npm >/dev/null || die "Found neither micromamba nor npm. Install Node 22.19 or newer."
  mkdir -p "$1"
  echo '{ "private": true }' >"$1/package.json"
  npm install --prefix "$1" --no-audit --no-fund --loglevel=error "${@:2}" >&2 </dev/null
}

install_node() {
  case "$OSTYPE" in msys* | cygwin*) die "Pi needs Node 22.19 or newer. Please install it." ;; esac
  say "Pi needs Node 22.19 or newer. Installing a private Node 24 in .toolchain/"
  rm -rf "$toolchain/node"
  if command -v micromamba >/dev/null; then
    micromamba create -q -y -p "$toolchain/node" --override-channels -c conda-forge nodejs=24 >&2 </dev/null && return
    say "micromamba failed. Trying npm."
    rm -rf "$toolchain/node"
  fi
  npm_install_private "$toolchain/node" node@24
  ln -s node_modules/node/bin "$toolchain/node/bin"
}

use_node() {
  node_is_new_enough node && return
  node_is_new_enough "$toolchain/node/bin/node" || install_node
  node_is_new_enough "$toolchain/node/bin/node" || die "Could not install Node. Install 22.19 or newer yourself."
  export PATH="$toolchain/node/bin:$PATH"
}

use_pnpm() {
  local version home
  version=$(sed -n 's/.*"packageManager": "pnpm@\([0-9.]*\)".*/\1/p' "$root/package.json")
  home="$toolchain/pnpm-$version"
  if [ ! -x "$home/node_modules/.bin/pnpm" ]; then
    say "Installing pnpm $version in .toolchain/"
    npm_install_private "$home" "pnpm@$version"
  fi
  export PATH="$home/node_modules/.bin:$PATH"
}

install_dependencies() {
  local stamp="$root/node_modules/.pi-consort-stamp" wanted
  wanted=$(cd "$root" && cat pnpm-lock.yaml pnpm-workspace.yaml .pnpmfile.mjs package.json ./*/package.json packages/*/package.json | cksum)
  [ "$(cat "$stamp" 2>/dev/null)" = "$wanted" ] && return
  say "Installing dependencies"
  (cd "$root" && CI=true pnpm install --frozen-lockfile >&2 </dev/null) ||
    die "The install failed. If you changed a dependency, run scripts/pnpm install."
  echo "$wanted" >"$stamp"
}

use_node
use_pnpm
[ -n "${caller_installs-}" ] || install_dependencies
