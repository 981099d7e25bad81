#!/bin/bash
# Certificates on public data, checked against the examples that were kept apart.
# shellcheck source=test/support/harness.sh
. "$SOURCE/test/support/harness.sh"

test_ex19_is_never_certified() {
    local layout options
    for layout in linear 'width2 '{,--proper,--any-order,'--operands 2'}; do
        read -ra options <<<"$layout"
        expect 1 paclearn learn "${options[@]}" "$DATA/iwls2020/ex19.train.pla.gz" -o model \
            --epsilon 0.05
    done
    [ ! -e model ] || fail "a model was saved"
}

# Read as two operands in reverse, it fits its training rows by accident. Here that layout is the
# file's own, so the learner has no reason to doubt it, and only the test stands in the way.
test_ex19_is_not_certified_in_the_layout_that_fits() {
    local seed
    gzip -dc "$DATA/iwls2020/ex19.train.pla.gz" | grep '^[01]' | rev | sed 's/\(.\) \(.*\)/\2 \1/' >rows
    expect 0 paclearn learn width2 rows --operands 2 -o uncertified
    for seed in 1 2; do
        expect 1 paclearn learn width2 rows --operands 2 -o model --epsilon 0.05 --seed "$seed"
        error_has 'the error bound is'
    done
}

test_certified_functions_pass_their_test_files() {
    local learner name
    while read -r learner name; do
        expect 0 paclearn learn "$learner" "$DATA/iwls2020/$name.train.pla.gz" -o model --epsilon 0.05
        expect 0 paclearn test model "$DATA/iwls2020/$name.test.pla.gz" --epsilon 0.05
    done <<'END'
linear ex23
linear ex74
width2 ex00
width2 ex30
width2 ex64
END
}

test_certified_classifiers_pass_the_other_lines() {
    local system
    for system in Apache HDFS OpenSSH Proxifier Spark; do
        sed -n 'p;n' "$DATA/loghub/$system.tsv" >odd.tsv
        sed -n 'n;p' "$DATA/loghub/$system.tsv" >even.tsv
        expect 0 paclearn learn patterns odd.tsv -o model --epsilon 0.1
        expect 0 paclearn test model even.tsv --epsilon 0.1
    done
}

run_tests
