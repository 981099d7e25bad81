#!/bin/bash
# usage: bench/learning-curve.sh [PACLEARN] > docs/learning-curve.svg
# Plots the measured error of learn width2 on one planted program, beside the bounds. Needs gnuplot.
set -euo pipefail
export LC_ALL=C

here=$(dirname "$0")
paclearn=${1:-$here/../build/paclearn}
target=$here/../examples/three-merges.model
length=64
runs=15
fresh=20000
sizes=(60 80 100 125 150 175 200 250 300 400 600 1000 2000 5000 10000)
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT

# figure KEY FILE: one number from the test of the model on the file.
figure() {
    "$paclearn" test "$work/model" "$2" --json | sed "s/\"labels\".*//; s/.*\"$1\": \([^,]*\),.*/\1/"
}

median() {
    sort -g | sed -n "$((runs / 2 + 1))p"
}

learn() {
    "$paclearn" learn width2 -o "$work/model" --quiet
}

# For each size, the median true error, and the median bound when a fifth is held out for a test.
measure() {
    local size run
    "$paclearn" sample "$target" --count "$fresh" >"$work/fresh"
    for size in "${sizes[@]}"; do
        : >"$work/errors"
        : >"$work/bounds"
        for ((run = 1; run <= runs; run++)); do
            "$paclearn" sample "$target" --count "$size" --seed "$run" >"$work/rows"
            learn <"$work/rows"
            figure error_rate "$work/fresh" >>"$work/errors"
            head -n $((size - size / 5)) "$work/rows" | learn
            tail -n $((size / 5)) "$work/rows" >"$work/held-out"
            figure error_bound "$work/held-out" >>"$work/bounds"
        done
        echo "$size $(median <"$work/errors") $(median <"$work/bounds")"
    done
}

promise() {
    local eps
    for eps in 0.999 0.1 0.01 0.001; do
        echo "$eps $("$paclearn" bound width2_examples l=$length eps=$eps delta=0.05)" \
            "$("$paclearn" bound proper_examples l=$length eps=$eps delta=0.05)"
    done
}

measure | tee "$work/measured" >&2
promise >"$work/promised"

# Zero cannot be drawn on a logarithmic axis, so it lies on the floor.
gnuplot <<END | sed '/<desc>/d; /^[[:space:]]*$/d'
set terminal svg size 720,380 font "sans-serif,13" background "white"
set logscale xy
set xrange [40:1e10]
set yrange [0.001:1.3]
set format x "10^{%T}"
set ytics ("0 to 0.1%%" 0.001, "1%%" 0.01, "10%%" 0.1, "100%%" 1) nomirror
set xtics nomirror
unset mxtics
set border 3
set grid linecolor "#dddddd" dashtype solid
set xlabel "examples"
set ylabel "error"
unset key
set label "measured" at 230,0.0017 textcolor "#0072b2"
set label "bound from\\na test" at 900,0.038 textcolor "#007a58"
set label "width2\\\\_examples" at 14000,0.08 textcolor "#c45500"
set label "proper\\\\_examples" at 3e8,0.2 textcolor "#666666"
plot "$work/measured" using 1:(\$2 > 0.001 ? \$2 : 0.001) with linespoints \
         pointtype 7 pointsize 0.5 linewidth 2 linecolor "#0072b2", \
     "" using 1:3 with linespoints pointtype 7 pointsize 0.5 linewidth 2 linecolor "#007a58", \
     "$work/promised" using 2:1 with lines linewidth 2 linecolor "#c45500", \
     "" using 3:1 with lines linewidth 2 linecolor "#666666"
END
