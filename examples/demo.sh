#!/bin/bash
# Learns three kinds of rule, and applies each to input that it has not seen.
# usage: demo.sh [PATH-TO-PACLEARN]
set -euo pipefail

command=$(realpath "$(command -v "${1:-paclearn}")")
log=$(realpath "$(dirname "$0")/dpkg.log")
folder=$(mktemp -d)
trap 'rm -rf "$folder"' EXIT
cd "$folder"

heading() {
    printf '\n== %s\n' "$1"
}

# Shows a command, and runs it with its output both in the file "output" and, cut short, on screen.
paclearn() {
    printf '\n$ paclearn %s\n' "$*"
    "$command" "$@" >output
    awk 'NR <= 8 { print substr($0, 1, 150) } END { if (NR > 8) print "... " NR " lines" }' output
}

# Compares the last output with the file of true answers, and fails if many differ.
score() {
    paste output "$1" | awk -F '\t' '{ right += $1 "" == $2 ""; unknown += $1 == "?" }
        END { printf "\n%d of %d right, %d unknown, %d wrong\n", right, NR, unknown,
                  NR - right - unknown
              exit right < 0.95 * NR }'
}

heading 'Line patterns, from the first half of a real dpkg.log'
awk '{ print ($3 == "status" ? $4 : $3) "\t" $0 }' "$log" >labelled.tsv
head -n 250 labelled.tsv >train.tsv
tail -n +251 labelled.tsv | cut -f 2 >unseen.log
tail -n +251 labelled.tsv | cut -f 1 >truth
paclearn learn patterns train.tsv -o log.model
paclearn show log.model
paclearn predict log.model unseen.log
score truth

heading 'A checksum, from 8-byte messages and what cksum says of them'
RANDOM=1
for ((row = 0; row < 150; row++)); do
    hex='' escapes=''
    for ((i = 0; i < 8; i++)); do
        printf -v byte %02x $((RANDOM / 128))
        hex+=$byte escapes+="\\x$byte"
    done
    read -r sum _ < <(printf %b "$escapes" | cksum)
    printf '%s %08x\n' "$hex" "$sum"
    for ((i = 31; i >= 0; i--)); do printf %d $((sum >> i & 1)); done >&3
    echo >&3
done >packets.txt 3>sums
head -n 100 packets.txt >train.txt
tail -n 50 packets.txt | cut -d ' ' -f 1 >unseen.txt
tail -n 50 sums >truth
head -n 3 train.txt
paclearn learn linear train.txt --check-bytes 4 -o cksum.model
paclearn predict cksum.model unseen.txt
score truth

heading 'A width-2 branching program: is a < b, for two 12-bit numbers?'
{
    echo a,b,less
    for ((row = 0; row < 3000; row++)); do
        a=$((RANDOM / 8)) b=$((RANDOM / 8))
        echo "$a,$b,$((a < b))"
    done
} >pairs.csv
head -n 2001 pairs.csv >train.csv
sed '2,2001d' pairs.csv | cut -d , -f 1,2 >unseen.csv
sed '1,2001d' pairs.csv | cut -d , -f 3 >truth
head -n 3 train.csv
paclearn learn width2 train.csv --proper --operands 2 -o less.model
paclearn predict less.model unseen.csv
score truth
