#!/bin/bash
# Functions from the IWLS 2020 contest, each with 6,400 training rows and 6,400 test rows.
# shellcheck source=test/support/harness.sh
. "$SOURCE/test/support/harness.sh"

# scores NAME MOST_MISTAKES
scores() {
    expect 0 paclearn learn width2 "$DATA/iwls2020/$1.train.pla.gz" -o model
    local mistakes
    mistakes=$(paclearn test model "$DATA/iwls2020/$1.test.pla.gz" --json |
        sed 's/^{"errors": \([0-9]*\),.*/\1/')
    echo "# $1: $mistakes mistakes"
    [ "$mistakes" -le "$2" ] || fail "$1 has more than $2 mistakes"
}

test_file_order_is_exact() {
    for name in ex23 ex64 ex74; do
        scores "$name" 0
        error_has 'the inputs in file order'
    done
}

test_adders_and_comparators_reach_99_5_percent() {
    for name in ex00 ex01 ex04 ex30 ex34; do
        scores "$name" 32
        error_has '2 operands in file order'
    done
}

test_what_has_no_width_2_is_refused() {
    expect 1 paclearn learn width2 "$DATA/iwls2020/ex75.train.pla.gz" -o model
    expect 1 paclearn learn width2 "$DATA/iwls2020/ex64.train.pla.gz" -o model --proper
    for options in '' '--operands 2'; do
        # shellcheck disable=SC2086 # Several words.
        expect 1 paclearn learn width2 "$DATA/iwls2020/ex19.train.pla.gz" -o model $options
        error_has '2 operands in reverse order (fits, but unconfirmed'
    done
}

test_crc32_is_exact_from_300_rows() {
    local rows=$DATA/packets/crc32_32byte.pla.gz
    gzip -dc "$rows" | grep '^[01]' >all
    head -300 all | paclearn learn width2 -o model --quiet
    paclearn learn linear "$rows" -o linear --quiet
    paclearn sample linear --count 1000 >fresh
    paclearn predict model fresh >got
    paclearn predict linear fresh | cmp - got
}

run_tests
