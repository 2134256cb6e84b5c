# Sourced by the other scripts, to find or install what this machine lacks.
# shellcheck shell=sh

# A line is a Debian package and what it provides: a command, a library or part of a file's name.
TO_LINK='
gcc                     command  cc
libc6-dev               file     crt1.o
'
TO_RUN=$TO_LINK'
libvulkan1              library  libvulkan.so.1
mesa-vulkan-drivers     file     vulkan/icd.d/
libegl1                 library  libEGL.so.1
libegl-mesa0            library  libEGL_mesa.so.0
libgl1-mesa-dri         file     swrast_dri.so
libx11-xcb1             library  libX11-xcb.so.1
libxcursor1             library  libXcursor.so.1
libxi6                  library  libXi.so.6
libxkbcommon-x11-0      library  libxkbcommon-x11.so.0
'
TO_TEST='
pkg-config              command  pkg-config
libasound2-dev          file     alsa.pc
libudev-dev             file     libudev.pc
xvfb                    command  Xvfb
xdotool                 command  xdotool
imagemagick             command  import
fonts-dejavu-core       file     DejaVuSans.ttf
fonts-droid-fallback    file     DroidSansFallback
fonts-noto-color-emoji  file     ColorEmoji
'
TO_BROWSE='
chromium                command  chromium
'

say() {
    echo "$0: $*" >&2
}

has() {
    command -v "$1" >/dev/null 2>&1
}

is_linux() {
    [ "$(uname -s)" = Linux ]
}

is_debian() {
    has apt-get && has dpkg-query
}

is_present() {
    if is_debian; then
        dpkg-query --show --showformat '${db:Status-Status}\n' "$1" 2>/dev/null | grep -qx installed
        return
    fi
    case $2 in
    command) has "$3" ;;
    library) PATH=$PATH:/sbin ldconfig -p 2>/dev/null | grep -qF "$3" ;;
    file) find /usr/share/fonts /usr/share/vulkan /usr/lib* -maxdepth 4 -path "*$3*" 2>/dev/null | grep -q . ;;
    esac
}

as_root() {
    if [ "$(id -u)" = 0 ]; then "$@"; else sudo "$@"; fi
}

# Goes on if something stays missing, since another driver or font may serve as well.
need_packages() {
    is_linux || return 0
    missing=$(echo "$*" | while read -r package kind item; do
        [ -z "$package" ] || is_present "$package" "$kind" "$item" || echo "  $package ($item)"
    done)
    [ -n "$missing" ] || return 0
    if ! is_debian; then
        say "these seem to be missing; install your system's counterparts of the Debian packages:"
        echo "$missing" >&2
        return 0
    fi
    # shellcheck disable=SC2046
    set -- $(echo "$missing" | cut -d' ' -f3)
    say "installing with apt-get, as root: $*"
    # One broken source fails the update, though the others may have all that is needed.
    as_root apt-get update -qq || true
    as_root env DEBIAN_FRONTEND=noninteractive apt-get install -y -qq --no-install-recommends "$@" ||
        say "could not install them; as root, run: apt-get install $*"
}

need_cargo() {
    has cargo || PATH=${CARGO_HOME:-${HOME:-}/.cargo}/bin:$PATH
    if ! has cargo; then
        version=$(sed -n 's/^rust-version = "\(.*\)"/\1/p' Cargo.toml)
        say "cargo is missing. Install Rust $version or later from https://rustup.rs and run this again."
        exit 1
    fi
}

# Mesa prints errors where there is no such folder, as in a container.
export XDG_RUNTIME_DIR="${XDG_RUNTIME_DIR:-${TMPDIR:-/tmp}}"
