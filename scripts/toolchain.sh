# Sourced after prerequisites.sh, to find or install what builds for other platforms.
#
# What is installed goes to rustup, or to the cache below. NUCIFERA_TOOLCHAIN may name the folder
# of a Rust toolchain that already has the targets.
# shellcheck shell=sh

WASM=wasm32-unknown-unknown
ALL_TARGETS="$WASM x86_64-pc-windows-msvc aarch64-apple-darwin aarch64-apple-ios aarch64-linux-android"
CACHE=${XDG_CACHE_HOME:-$HOME/.cache}/nucifera
OLDEST_RUST=$(sed -n 's/^rust-version = "\(.*\)"/\1/p' Cargo.toml)
FALLBACK=${NUCIFERA_TOOLCHAIN:-$CACHE/rust-$OLDEST_RUST}

# Whether a rustc can build for these targets.
has_targets() {
    sysroot=$("$1" --print sysroot 2>/dev/null) || return
    shift
    for target; do
        [ -d "$sysroot/lib/rustlib/$target/lib" ] || return
    done
}

# Puts the oldest Rust that the crate supports first in PATH, with every target.
# shellcheck disable=SC2046,SC2086
need_oldest_rust() {
    toolchain=$FALLBACK
    if has_targets "$toolchain/bin/rustc" $ALL_TARGETS; then
        :
    elif [ -n "${NUCIFERA_TOOLCHAIN:-}" ]; then
        say "NUCIFERA_TOOLCHAIN is $toolchain, which lacks one of: $ALL_TARGETS"
        exit 1
    elif has rustup && rustup toolchain install "$OLDEST_RUST" --no-self-update --profile minimal \
        --component clippy $(printf -- '--target %s ' $ALL_TARGETS) >&2; then
        toolchain=$(rustup run "$OLDEST_RUST" rustc --print sysroot)
    elif has micromamba; then
        say "installing Rust $OLDEST_RUST from conda-forge in $toolchain"
        micromamba create --yes --quiet --prefix "$toolchain" --channel conda-forge \
            "rust=$OLDEST_RUST" $(printf "rust-std-%s=$OLDEST_RUST " $ALL_TARGETS) >&2
    else
        say "cannot install Rust $OLDEST_RUST for $ALL_TARGETS: that needs rustup or micromamba"
        exit 1
    fi
    PATH=$toolchain/bin:$PATH
}

# Any Rust will do for the web, so the usual one is tried first.
need_wasm_target() {
    if [ -n "${NUCIFERA_TOOLCHAIN:-}" ]; then
        need_oldest_rust
    elif ! has_targets rustc $WASM; then
        { [ ! -d "$FALLBACK" ] && has rustup && rustup target add $WASM >&2; } || need_oldest_rust
    fi
}

# The command must be of exactly the library's version.
need_wasm_bindgen() {
    version=$(sed -n '/^name = "wasm-bindgen"$/{n;s/version = "\(.*\)"/\1/p;}' Cargo.lock)
    root=$CACHE/wasm-bindgen-$version
    PATH=$root/bin:$PATH
    [ "$(wasm-bindgen --version 2>/dev/null)" = "wasm-bindgen $version" ] && return
    say "installing wasm-bindgen $version in $root"
    cargo install wasm-bindgen-cli --version "$version" --locked --bin wasm-bindgen --root "$root"
    hash -r
}

# Sets up all that a web build needs, and puts `nucifera-web` in PATH.
need_web_tools() {
    need_wasm_bindgen
    tools=${CARGO_TARGET_DIR:-$PWD/target}/web-tools
    mkdir -p "$tools"
    if [ ! -x "$tools/nucifera-web" ] ||
        [ -n "$(find src/bin/nucifera-web -newer "$tools/nucifera-web")" ]; then
        rustc --edition 2024 -O -o "$tools/nucifera-web" src/bin/nucifera-web/main.rs
    fi
    PATH=$tools:$PATH
    need_wasm_target
}
