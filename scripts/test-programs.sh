# shellcheck shell=bash
# Sourced by scripts/test, after setup.sh. Puts the programs that tests need on PATH; Pi can't download them offline.

export PATH="$PATH:$toolchain/programs/bin:$toolchain/programs/usr/bin:$toolchain/programs/Library/bin"

# Usage: need_program PACKAGE COMMAND… Both conda-forge and Debian have PACKAGE, which gives one of the commands.
need_program() {
  local name
  for name in "${@:2}"; do command -v "$name" >/dev/null && return; done
  say "Installing $1 in .toolchain/"
  if command -v micromamba >/dev/null; then
    local verb=create
    [ -d "$toolchain/programs/conda-meta" ] && verb=install
    micromamba "$verb" -q -y -p "$toolchain/programs" --override-channels -c conda-forge "$1" >&2 </dev/null
  elif command -v apt-get >/dev/null; then
    [ "$(id -u)" != 0 ] || apt-get update -qq >&2
    (mkdir -p "$toolchain/programs" && cd "$toolchain/programs" && apt-get download -qq "$1" && dpkg -x "$1"_*.deb .) >&2
  else
    die "The tests need $2. Please install it."
  fi
}

# For a package that doesn't work when it is only unpacked.
install_from_debian() {
  command -v apt-get >/dev/null || return
  say "Installing Debian's $1"
  local as_root=()
  [ "$(id -u)" = 0 ] || as_root=(sudo)
  ${as_root[@]+"${as_root[@]}"} sh -c "apt-get update -qq && DEBIAN_FRONTEND=noninteractive apt-get install -y -qq $1" >&2
}

# The tests' shell commands are written for GNU's programs, which Git Bash has too.
if [ "$(uname)" = Darwin ]; then
  gnu=(coreutils findutils gnu-sed grep)
  for name in "${gnu[@]}"; do PATH="$(brew --prefix 2>/dev/null || true)/opt/$name/libexec/gnubin:$PATH"; done
  sed --version >/dev/null 2>&1 || die "The tests need GNU's programs. Run: brew install bash ${gnu[*]}"
fi

need_program fd-find fd fdfind
need_program ripgrep rg

# The sandbox's tests make a virtual environment. Debian's Python needs a package for that, which must be installed.
if [[ "$OSTYPE" != msys* && "$OSTYPE" != cygwin* ]] && ! python3 -c 'import ensurepip' 2>/dev/null; then
  if command -v micromamba >/dev/null; then
    [ -x "$toolchain/python/bin/python3" ] ||
      micromamba create -q -y -p "$toolchain/python" --override-channels -c conda-forge python pip >&2 </dev/null
    PATH="$toolchain/python/bin:$PATH"
  else
    install_from_debian python3-venv || die "The tests need Python 3 with venv. Please install it."
  fi
fi

if [ "$(uname)" = Linux ]; then
  # The sandbox takes no program from a temporary folder, where a checkout may be.
  if [[ "$toolchain/" == /tmp/* || "$toolchain/" == /var/tmp/* ]] && [ ! -x /usr/bin/bwrap ]; then
    install_from_debian bubblewrap || die "The tests need bubblewrap. Please install it."
  fi
  need_program bubblewrap bwrap
  need_program lsof lsof
  # Only pi-sandbox needs it, which a benchmark runs.
  need_program socat socat
fi

# conda-forge has no Chromium, and Debian's needs its libraries installed with it.
has_chromium() {
  local name
  for name in "${CHROMIUM:-chromium-headless-shell}" chromium chromium-browser google-chrome; do
    command -v "$name" >/dev/null && return
  done
  return 1
}
# On other systems the tests look for Chrome themselves.
if [ "$(uname)" = Linux ] && ! has_chromium; then
  install_from_debian chromium-headless-shell || die "The tests need Chromium. Put it on PATH, or its path in CHROMIUM."
fi
