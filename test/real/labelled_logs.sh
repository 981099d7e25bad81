#!/bin/bash
# Learning from a random half of each labelled Loghub sample, and from Abbadingo strings.
# SPLITS sets how many random halves are tried.
# shellcheck source=test/support/harness.sh
. "$SOURCE/test/support/harness.sh"

# split SEED WRONG FILE: makes train, where that share of the labels is wrong, and held, where the
# events that train lacks are labelled "?". The generator is Lehmer's, the same in every awk.
split() {
    LC_ALL=C awk -F'\t' -v state="$1" -v wrong="$2" '
        function below(bound) { state = state * 48271 % 2147483647; return state % bound }
        { label[NR] = $1; text[NR] = substr($0, length($1) + 2) }
        !($1 in known) { known[$1]; events[count++] = $1 }
        END {
            wanted = int(NR / 2)
            for (i = 1; i <= NR; i++) {
                if (below(NR - i + 1) >= wanted) { held[i]; continue }
                wanted--
                seen[given = label[i]]
                if (below(10000) < 10000 * wrong)
                    while (given == label[i]) given = events[below(count)]
                print given "\t" text[i] >"train"
            }
            for (i = 1; i <= NR; i++)
                if (i in held) print (label[i] in seen ? label[i] : "?") "\t" text[i] >"held"
        }' "$3"
}

# check WRONG LEAST_SEEN LEAST_UNSEEN: those shares must hold for each split, pooled over systems.
check() {
    local seed file
    for seed in $(seq "${SPLITS:-5}"); do
        for file in "$DATA"/loghub/*.tsv; do
            split $((seed * 7919)) "$1" "$file"
            paclearn learn patterns -q train -o model
            cut -f2- held | paclearn predict model | paste - <(cut -f1 held) | sed "s/^/$seed\t/"
        done
    done >answers
    awk -F'\t' -v wrong="$1" -v least_seen="$2" -v least_unseen="$3" '
        { unseen = $3 == "?"; lines[$1, unseen]++; right[$1, unseen] += $2 == $3; splits = $1 }
        END {
            for (unseen = 0; unseen <= 1; unseen++) {
                worst = 1; mean = 0
                for (i = 1; i <= splits; i++) {
                    share = right[i, unseen] / lines[i, unseen]
                    mean += share / splits
                    if (share < worst) worst = share
                }
                printf "# %g%% wrong labels, %s events: mean %.2f%%, worst of %d splits %.2f%%\n",
                    100 * wrong, unseen ? "unseen" : "seen", 100 * mean, splits, 100 * worst
                failed += worst < (unseen ? least_unseen : least_seen)
            }
            exit failed || !splits
        }' answers
}

test_seen_events_are_labelled_and_the_rest_unknown() {
    check 0 0.995 0.95
}

test_one_wrong_label_in_a_hundred_costs_little() {
    check 0.01 0.985 0.95
}

test_strings_that_hold_00_or_11() {
    expect 0 paclearn learn patterns "$DATA/abbadingo/simple.txt.dat" -o model
    printf '%s\n' {0,1}{0,1}{0,1}{0,1}{0,1}{0,1}{0,1}{0,1}{0,1} >all
    paclearn predict model all | paste - all | grep '^0' | cut -f2 >stdout
    output_is 010101010 101010101
}

run_tests
