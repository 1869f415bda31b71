#!/usr/bin/env bash
# Installs Lawsmith, moves the prefix, and uses it there as a researcher would.
# Usage: moved_prefix.sh CMAKE BUILD_FOLDER EXAMPLES_FOLDER
set -euo pipefail
cmake=$1 build=$2 examples=$3
unset DESTDIR LAWSMITH_PLUGIN_PATH

work=$(realpath "$(mktemp -d)")
trap 'rm -rf "$work"' EXIT
trap 'echo "FAILED at line $LINENO: $BASH_COMMAND" >&2' ERR
cd "$work"

# Naming the component keeps the build folder's install_manifest.txt as the user left it.
"$cmake" --install "$build" --prefix "$work/first" --component Unspecified >/dev/null
prefix="$work/moved prefix"
mv first "$prefix"
lawsmith=$prefix/bin/lawsmith
fingerprint() { find "$prefix" -type f -exec cksum {} + | sort; }
fingerprint >installed.txt

# predicts RUN TABLE SHARE [FLAG...]: each prediction is within this share of the last column.
predicts() {
  "$lawsmith" predict "$1" "$2" "${@:4}" | paste -d, <(awk -F, '{print $NF}' "$2") - |
    LC_ALL=C awk -F, -v share="$3" '
      NR > 1 && !($NF ~ /^-?[0-9]/ && ($NF - $1)^2 <= (share * $1)^2 + 1e-14) { print; wrong = 1 }
      END { exit wrong || NR < 2 }'
}

echo "== The program finds its library and its plugins in the moved prefix"
ldd "$lawsmith" | grep -F "$prefix/"
"$lawsmith" plugins mse | grep -F "$prefix/"

echo "== It finds the law in the demo table"
"$lawsmith" fit "$examples/tables/welds.csv" --evaluations 50000 --out welds | tee welds.txt
predicts welds "$examples/tables/welds.csv" 0.02
# One fitted constant, exponents that are fractions, and no humidity.
grep -xE 'depth = 0\.023[0-9]*([-*/^() 1-4]|current|voltage|speed)+' welds.txt
grep -F 'current^(4/3)' welds.txt

echo "== An operator builds against the installed SDK, and an experiment uses it"
mkdir softsign
find "$examples/plugins/softsign" -maxdepth 1 -type f -exec cp {} softsign \;
"$cmake" -S softsign -B softsign/build -DCMAKE_PREFIX_PATH="$prefix"
"$cmake" --build softsign/build
"$lawsmith" run softsign/experiment.yaml --out amplifier
predicts amplifier softsign/amplifier.csv 1e-6 --plugin softsign/build
grep -F 'softsign(' amplifier/result.json

echo "== None of that changed the installed files"
fingerprint | diff installed.txt -
