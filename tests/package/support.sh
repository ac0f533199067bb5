# shellcheck shell=bash
# What the scripts of this folder share. Each is given a finished build, and works in an empty folder outside the checkout.

# shellcheck source=scripts/common.sh
source "$(dirname -- "${BASH_SOURCE[0]}")/../../scripts/common.sh"
# shellcheck source=abi/interface.sh
source "$ROOT/abi/interface.sh"

(($# == 1)) || fail "usage: $0 BUILD_FOLDER"
# shellcheck disable=SC2034 # The scripts read it.
BUILD=$(realpath -- "$1")
WORK=$(mktemp -d)
trap 'rm -rf -- "$WORK"' EXIT
cd -- "$WORK" || exit
