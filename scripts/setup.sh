# Shared by ./play and ./test: finds or installs the tools that they need.

has() {
    command -v "$1" >/dev/null 2>&1
}

fail() {
    echo "$1" >&2
    exit 1
}

as_root() {
    if [ "$(id -u)" = 0 ]; then "$@"; else sudo "$@"; fi
}

# install WHAT APT-PACKAGES DNF-PACKAGES BREW-PACKAGES
install() {
    echo "Installing $1" >&2
    if has apt-get; then
        as_root apt-get update -qq
        as_root env DEBIAN_FRONTEND=noninteractive apt-get install -y -qq --no-install-recommends $2 >/dev/null
    elif has dnf; then
        as_root dnf install -y -q $3
    elif has brew && [ -n "$4" ]; then
        brew install $4
    else
        fail "Please install $1 and run this again."
    fi
}

need_rust() {
    PATH="$PATH:${CARGO_HOME:-$HOME/.cargo}/bin"
    has cc || install "a C compiler" build-essential gcc ""
    if ! has cargo; then
        has curl || install curl "curl ca-certificates" curl curl
        echo "Installing Rust with rustup" >&2
        curl --proto '=https' --tlsv1.2 -sSf https://sh.rustup.rs | sh -s -- -y --no-modify-path
        has cargo || fail "Please install Rust from https://rustup.rs and run this again."
    fi
}
