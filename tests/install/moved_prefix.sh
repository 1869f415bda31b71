#!/usr/bin/env bash
# Installs Lawsmith, moves the prefix, and uses it there as a researcher would.
# Usage: moved_prefix.sh CMAKE BUILD_FOLDER EXAMPLES_FOLDER CTEST OTHER_COMPILER
set -euo pipefail
cmake=$1 build=$2 examples=$3 ctest=$4 other_compiler=$5
unset DESTDIR LAWSMITH_PLUGIN_PATH

work=$(realpath "$(mktemp -d)")
trap 'rm -rf "$work"' EXIT
trap 'echo "FAILED at line $LINENO: $BASH_COMMAND" >&2' ERR
cd "$work"

# Naming the component keeps the build folder's install_manifest.txt as the user left it.
"$cmake" --install "$build" --prefix "$work/first" --component Unspecified >/dev/null
# These two are left with a hint that leads nowhere.
first/bin/lawsmith new loss my_loss >/dev/null
first/bin/lawsmith new complexity my_complexity >/dev/null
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

# uses_new KIND LAW FLAG...: the built project passes its checks, and its experiment finds a formula
# that matches LAW, but not with these flags, which take the new part away.
uses_new() {
  local project=my_$1 law=$2
  grep -F "Lawsmith_DIR:PATH=$prefix/" "$project/build/CMakeCache.txt"
  "$cmake" --build "$project/build"
  [[ $(find "$project" -name '*.so') == "$project/build/$project.so" ]]
  "$lawsmith" check "$project/build" | grep -F "ok      $1 $project:"
  "$lawsmith" run "$project/experiment.yaml" | tee with.txt
  "$lawsmith" run "$project/experiment.yaml" "${@:3}" >without.txt
  grep -xE "$law" with.txt
  [[ $(grep -cxE "$law" without.txt) == 0 ]]
}

echo "== A new operator finds the SDK of the program that wrote it, and its own tests pass"
"$lawsmith" new operator my_operator
"$cmake" -S my_operator -B my_operator/build
uses_new operator 'output = (2\.5\*|5\*)my_operator\(3\*input\)(/2)?' --set 'operators=[add, mul, div]'
"$ctest" --test-dir my_operator/build --output-on-failure --no-tests=error

echo "== A new loss finds the SDK through CMAKE_PREFIX_PATH"
"$cmake" -S my_loss -B my_loss/build -DCMAKE_PREFIX_PATH="$prefix"
uses_new loss 'distance = 4\.9(0[0-9]*)?\*(time\^2|square\(time\)|time\*time)' --set loss=mse

echo "== A new complexity measure finds the SDK through PATH"
PATH=$prefix/bin:$PATH "$cmake" -S my_complexity -B my_complexity/build
uses_new complexity 'energy = (heat \+ )?9\.81\*(mass\*height|height\*mass)( \+ heat)?' --set complexity=nodes

echo "== A new fitter, built by the other compiler, runs in this host"
"$lawsmith" new fitter my_fitter
CXX=$other_compiler "$cmake" -S my_fitter -B my_fitter/build
uses_new fitter 'torque = [-*/()a-z0-9.]*sin\(angle\)[-*/()a-z0-9.]*' --set 'fitters=[]'
"$lawsmith" run my_fitter/experiment.yaml --out torque >/dev/null
predicts torque my_fitter/table.csv 1e-6

echo "== A project also finds the SDK in a build folder"
"$build/bin/lawsmith" new loss unbuilt >/dev/null
"$cmake" -S unbuilt -B unbuilt/build
"$cmake" --build unbuilt/build
"$ctest" --test-dir unbuilt/build --output-on-failure --no-tests=error

echo "== None of that changed the installed files"
fingerprint | diff installed.txt -
