#!/usr/bin/env bash
# Installs Lawsmith with pip into a clean environment outside the checkout, and uses it there.
# Usage: pip_routes.sh ROUTE...    The routes are wheel, folder and git, which takes the last commit.
set -euo pipefail
checkout=$(realpath "$(dirname "$0")/../..")
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
cd "$work"

for route in "$@"; do
  parts=(fit plugin python carried)
  case $route in
    wheel) source=$(echo "$checkout"/build-packages/*.whl) base=$checkout parts+=(mpi) ;;
    folder) source=$checkout base=$checkout ;;
    git) source=git+file://$checkout base=$work ;;
    *) echo "There is no route $route." >&2 && exit 2 ;;
  esac
  echo "==== pip install $source"
  python3 -m venv "$route"
  # With the same paths below its base folder, a compiler cache serves every route.
  TMPDIR=$work CCACHE_BASEDIR=$base SKBUILD_BUILD_DIR=build-wheel \
    "$route/bin/pip" install --quiet --no-compile "$source"
  PATH=$work/$route/bin:$PATH "$checkout/tests/install/use.sh" "${parts[@]}"
done
