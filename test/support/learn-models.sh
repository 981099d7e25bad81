#!/bin/bash
# usage: learn-models.sh PACLEARN
# Prints a model of each kind, learned from fixed examples, and what each predicts once loaded
# again. Every platform must print the same.
set -euo pipefail
paclearn=$(realpath "$1")
log=$(realpath "$(dirname "$0")/../../examples/dpkg.log")
folder=$(mktemp -d)
trap 'rm -rf "$folder"' EXIT
cd "$folder"

learn() {
    local inputs=$1
    shift
    "$paclearn" learn "$@" -o model 2>&1
    cat model
    "$paclearn" predict model "$inputs"
    "$paclearn" sample model --count 20
}

awk '{ print $3 "\t" $0 }' "$log" >labelled.tsv
learn "$log" patterns labelled.tsv
learn "$log" templates "$log"
learn "$log" templates "$log" --epsilon 0.2

RANDOM=1
for ((row = 0; row < 3000; row++)); do
    a=$RANDOM b=$RANDOM
    echo "$a,$b,$((a ^ b << 3 ^ (row % 500 == 0)))" >&3
    echo "$a,$b,$((a + b >> 15))" >&4
    ((row >= 100)) || { echo "1${a}0${b}1$a" >&5 && echo "1${a}0${b}1$RANDOM" >&6; }
done 3>xor.csv 4>carry.csv 5>positive 6>negative
learn negative patterns --positive positive --negative negative
learn xor.csv linear xor.csv
learn carry.csv width2 carry.csv --epsilon 0.05
learn carry.csv width2 carry.csv --proper --operands 2
"$paclearn" bound cover_positives k=2 n=6 s=3 sigma=2 eps=0.1 delta=0.05
