# Shared by ./play, ./site and ./test: finds or installs the tools that they need.

NODE_VERSION=v22.14.0

has() {
    command -v "$1" >/dev/null 2>&1
}

fail() {
    echo "$1" >&2
    exit 1
}

run() {
    echo "== $*" >&2
    "$@"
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

# is_at_least VERSION PROGRAM: whether the program is there, and no older than a version such as 1.95.
is_at_least() {
    found=$("$2" --version 2>/dev/null | grep -oE '[0-9]+\.[0-9]+' | head -n 1)
    [ -n "$found" ] && [ "$(printf '%s\n' "$1" "$found" | sort -t. -k1,1n -k2,2n | head -n 1)" = "$1" ]
}

# need_rust [FOLDER-OF-CARGO-TOML]
need_rust() {
    least=$(sed -n 's/^rust-version = "\(.*\)".*/\1/p' "${1:-.}/Cargo.toml")
    rustups="${CARGO_HOME:-$HOME/.cargo}/bin"
    PATH="$PATH:$rustups"
    has cc || install "a C compiler" build-essential gcc ""
    is_at_least "$least" cargo && return
    # A system's own cargo is often years old, so rustup's goes before it.
    PATH="$rustups:$PATH"
    is_at_least "$least" cargo && return
    echo "Installing Rust with rustup" >&2
    if has rustup; then
        rustup toolchain install stable --no-self-update
        export RUSTUP_TOOLCHAIN=stable
    else
        need_curl
        curl --proto '=https' --tlsv1.2 -sSf https://sh.rustup.rs | sh -s -- -y --no-modify-path
    fi
    hash -r
    is_at_least "$least" cargo || fail "Please install Rust $least or later from https://rustup.rs and run this again."
}

# Playwright needs Node 20, and Debian 12 has 18, so nodejs.org's build goes into target/.
need_node() {
    is_at_least 20.0 node && has npm && return
    PATH="$PWD/target/node/bin:$PATH"
    is_at_least 20.0 node && has npm && return
    echo "Installing Node.js in target/node" >&2
    need_curl
    machine=$(uname -sm | tr 'A-Z ' 'a-z-' | sed 's/x86_64/x64/; s/aarch64/arm64/')
    mkdir -p target/node
    curl --proto '=https' -sSfL "https://nodejs.org/dist/$NODE_VERSION/node-$NODE_VERSION-$machine.tar.gz" |
        tar -xzf - -C target/node --strip-components 1 || fail "Please install Node.js 20 or later and run this again."
    hash -r
}

need_curl() {
    has curl || install curl "curl ca-certificates" curl curl
}

need_npm_tools() {
    need_node
    [ node_modules/.package-lock.json -nt package-lock.json ] || run npm ci --no-audit --no-fund
}
