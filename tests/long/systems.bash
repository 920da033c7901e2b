#!/usr/bin/env bash
# For the tests that build Pith on another system. They work in a scratch folder, or in $PITH_KEEP
# if that is set: the system, its build and its ccache then stay, and a second run is quick.

sudo=()
((EUID == 0)) || sudo=(sudo)

if [[ -n ${PITH_KEEP:-} ]]; then
  mkdir -p "$PITH_KEEP"
  systems=$(realpath "$PITH_KEEP")
else
  systems=$(mktemp -d)
  trap '"${sudo[@]}" rm -rf --one-file-system "$systems"' EXIT
fi

# from_conda FOLDER PACKAGE... installs packages of conda-forge there, unless the folder exists.
from_conda() {
  if ! command -v micromamba >/dev/null; then
    echo "Install micromamba first: https://mamba.readthedocs.io" >&2
    exit 1
  fi
  [[ -d $1 ]] ||
    micromamba create --yes --quiet --prefix "$1" --override-channels --channel conda-forge "${@:2}"
}

# Gives the system at ROOT what the README asks for and Debian lacks: GCC 16 and CMake 4.4.
add_toolchain() {
  from_conda "$systems/gcc" gxx_impl_linux-64=16
  from_conda "$systems/cmake" cmake=4.4
  # They have their own paths built in.
  "${sudo[@]}" mkdir -p "$1$systems"
  "${sudo[@]}" cp --archive "$systems"/{gcc,cmake} "$1$systems"
  # shellcheck disable=SC2016
  "${sudo[@]}" chroot "$1" bash -ec '
    for name in cc c++ gcc g++; do
      echo "#!/bin/sh
        exec $0/gcc/bin/x86_64-conda-linux-gnu-$name --sysroot=/ \"\$@\"" >/usr/local/bin/$name
      chmod a+x /usr/local/bin/$name
    done
    ln -s "$0"/cmake/bin/{cmake,ctest} /usr/local/bin
    ln -s "$0"/gcc/lib/lib{stdc++.so.6,gcc_s.so.1} /usr/local/lib
    ldconfig' "$systems"
}

# in_debian NAME SUITE runs the script on standard input in a minimal Debian, in a clone of HEAD,
# as a new user who may use sudo. $PITH_MMDEBSTRAP holds more options for mmdebstrap.
in_debian() {
  local root=$systems/$1 options
  if [[ ! -d $root ]]; then
    scripts/install mmdebstrap
    read -ra options <<<"${PITH_MMDEBSTRAP:-}"
    "${sudo[@]}" rm -rf --one-file-system "$root.new"
    "${sudo[@]}" mmdebstrap --variant=apt --include=git,passwd,sudo "${options[@]}" "$2" "$root.new" </dev/null
    add_toolchain "$root.new"
    "${sudo[@]}" mv "$root.new" "$root"
  fi
  git bundle create --quiet - HEAD | "${sudo[@]}" tee "$root/pith.bundle" >/dev/null
  {
    echo "set -eux; export PITH_JOBS=${PITH_JOBS:-$(nproc)}"
    echo 'git init --quiet pith; cd pith; git fetch --quiet /pith.bundle HEAD'
    echo 'git checkout --quiet --force --detach FETCH_HEAD'
    cat
  } | "${sudo[@]}" tee "$root/check" >/dev/null

  # The mounts end with the namespace.
  # shellcheck disable=SC2016
  "${sudo[@]}" unshare --mount bash -ec '
    mount --types proc proc "$0/proc"
    mount --rbind /dev "$0/dev"
    chmod a+rx "$0" "$0/check" "$0/pith.bundle"
    echo "127.0.0.1 localhost $HOSTNAME" >"$0/etc/hosts"
    echo "newcomer ALL=(ALL) NOPASSWD: ALL" >"$0/etc/sudoers.d/newcomer"
    [[ -d $0/home/newcomer ]] || chroot "$0" useradd --create-home newcomer
    chroot "$0" su - newcomer -c "bash /check"' "$root" </dev/null
}
