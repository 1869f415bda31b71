#!/bin/bash
# Times a sweep of 200 short runs, and the same runs as separate commands, on one thread.
# Usage: sweep_overhead.sh LAWSMITH
set -euo pipefail
program=$(realpath "$1")
folder=$(mktemp -d)
trap 'rm -r "$folder"' EXIT
cd "$folder"
{ echo x,y; for x in $(seq 20); do echo "$x,$((3 * x * x))"; done; } >table.csv
TIMEFORMAT='%R s by the clock, %U s user, %S s system'

echo "A sweep:"
time "$program" fit table.csv --threads 1 --set "sweep.seed=[$(seq -s, 200)]" --out all &>/dev/null
awk -F, 'NR > 1 { sum += $(NF - 3) } END { print sum " s in the runs themselves" }' all/summary.csv
echo "Separate commands:"
time for seed in $(seq 200); do
  "$program" fit table.csv --threads 1 --seed "$seed" --out "$seed" &>/dev/null
done
