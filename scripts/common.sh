# shellcheck shell=sh
# What the scripts share: the Debian packages that each job needs, and building.
# The caller sets ROOT to the top of the checkout.

SERVER_PACKAGES="gcc libc6-dev cmake make ninja-build pkg-config
    libenet-dev libuv1-dev libcjson-dev libsodium-dev libutf8proc-dev libsqlite3-dev
    libmicrohttpd-dev libwslay-dev libqrencode-dev nettle-dev zlib1g-dev libpq-dev"
WINDOW_PACKAGES="libsdl2-dev libsdl2-ttf-dev libepoxy-dev libcglm-dev libfontconfig-dev
    libharfbuzz-dev libfribidi-dev libglib2.0-dev libpng-dev gettext libgl1 libgl1-mesa-dri
    fonts-inter fonts-noto-core fonts-noto-color-emoji fonts-wqy-microhei"
WEB_PACKAGES="cmake ninja-build clang lld llvm wasi-libc libclang-rt-dev-wasm32 binaryen esbuild
    gettext libcglm-dev dpkg-dev"
TEST_PACKAGES="libcmocka-dev python3-pytest python3-pytest-xdist python3-enet python3-dissononce
    python3-jsonschema python3-numpy python3-pil python3-psycopg2 xvfb xdotool graphviz iproute2
    zbar-tools"
PYTHON_PACKAGES="python3-venv python3-setuptools python3-wheel python3-numpy"
BROWSER_PACKAGES="chromium libegl1 libegl-mesa0 libgles2 openssl"
SANITIZER_PACKAGES="clang libclang-rt-dev"
HASH_PACKAGES="clang gcc-aarch64-linux-gnu libc6-dev-arm64-cross qemu-user nodejs"
LINT_PACKAGES="git clang-format clang-tidy shellcheck flake8 mypy node-typescript eslint"

packages_for() {
    for job in "$@"; do
        case $job in
        server) echo "$SERVER_PACKAGES" ;;
        window) echo "$WINDOW_PACKAGES" ;;
        web) echo "$WEB_PACKAGES" ;;
        test) echo "$TEST_PACKAGES" ;;
        python) echo "$PYTHON_PACKAGES" ;;
        browser) echo "$BROWSER_PACKAGES" ;;
        sanitizers) echo "$SANITIZER_PACKAGES" ;;
        hashes) echo "$HASH_PACKAGES" ;;
        lint) echo "$LINT_PACKAGES" ;;
        *) echo "$job" ;;
        esac
    done
}

as_root() {
    if [ "$(id -u)" = 0 ]; then
        "$@"
    elif command -v sudo >/dev/null; then
        sudo "$@"
    else
        echo "This needs root, and there is no sudo. As root, run: $*" >&2
        return 1
    fi
}

# Takes the jobs above, or the names of packages. Leaves standard input and output alone.
install_packages() {
    if ! command -v apt-get >/dev/null; then
        echo "There is no apt here. If the build fails, install what Debian calls:" >&2
        packages_for "$@" | xargs >&2
        return
    fi
    missing=
    for package in $(packages_for "$@"); do
        dpkg-query --show --showformat='${db:Status-Status}\n' "$package" 2>/dev/null |
            grep -qx installed || missing="$missing $package"
    done
    [ -n "$missing" ] || return 0
    echo "Installing:$missing" >&2
    as_root apt-get -qq update </dev/null >&2
    # shellcheck disable=SC2086 # one word for each package
    as_root env DEBIAN_FRONTEND=noninteractive \
        apt-get -qq install --yes --no-install-recommends $missing </dev/null >&2
}

# Takes a program out of its package into build/tools, where installing the package would start a
# server. Takes the program's path, and the package to use if none has the program's name.
fetch_tool() (
    path=$1 name=${1##*/} other_package=${2:-}
    tools=$ROOT/build/tools
    ! command -v "$name" >/dev/null && [ ! -x "$tools/$name" ] || return 0
    mkdir -p "$tools"
    cd "$tools" || exit
    download() {
        package=$(apt-cache pkgnames "$name" | grep -x "$name" || echo "${other_package:-$name}")
        apt-get -qq -o APT::Sandbox::User="$(id -un)" download "$package"
    }
    { download || { as_root apt-get -qq update && download; }; } </dev/null >&2
    dpkg-deb --fsys-tarfile "$package"_*.deb | tar -x --strip-components=3 ".$path"
    rm "$package"_*.deb
)

# The tests start clusters of their own, so the package must not make and start the system's.
install_postgres() (
    [ -z "$(find /usr/lib/postgresql -name postgres 2>/dev/null)" ] || return 0
    setting=/etc/postgresql-common/createcluster.d/ferry-tests.conf
    install_packages postgresql-common
    command -v apt-get >/dev/null || return 0
    as_root mkdir -p "${setting%/*}"
    trap 'as_root rm -f "$setting"' EXIT
    echo 'create_main_cluster = false' | as_root tee "$setting" >/dev/null
    install_packages postgresql
)

fetch_promtool() {
    fetch_tool /usr/bin/promtool prometheus
}

# Builds a CMake preset into build/PRESET: all of it, or the targets that follow its name.
# FERRY_WERROR=ON makes warnings errors. FERRY_INSTALL_ONLY=1 ends the script here, so that a
# Docker image can keep the script's packages in a layer that does not depend on the sources.
build_preset() {
    [ -z "${FERRY_INSTALL_ONLY:-}" ] || exit 0
    (
        cd "$ROOT" || exit
        name=$1
        shift
        [ $# -gt 0 ] || set -- all
        cmake --preset "$name" --log-level=WARNING -DFERRY_WERROR="${FERRY_WERROR:-OFF}" >/dev/null &&
            cmake --build --preset "$name" --target "$@"
    ) </dev/null >&2
}

# Clang 14's sanitizers cannot start where addresses are as random as some kernels make them.
with_fixed_addresses() {
    if setarch -R true 2>/dev/null; then setarch -R "$@"; else "$@"; fi
}

# Takes a preset that has been built, and pytest's arguments.
run_pytest() (
    name=$1
    shift
    export FERRY_TEST_BIN="$ROOT/build/$name/bin"
    set -- /usr/bin/python3 -B -m pytest --quiet "$@"
    if [ "$name" = test ]; then "$@"; else with_fixed_addresses "$@"; fi
)

# Most tests spend their time waiting, so there are more workers than cores.
pytest_workers() {
    echo $(($(nproc) + 2))
}
