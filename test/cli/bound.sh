#!/bin/bash
# shellcheck source=test/support/harness.sh
. "$SOURCE/test/support/harness.sh"

test_every_vector() {
    local name settings wanted got rows=0
    while IFS=$'\t' read -r name settings wanted; do
        read -ra settings <<<"$settings"
        rows=$((rows + 1))
        case $wanted in
        EDOM | ERANGE)
            expect 2 paclearn bound "$name" "${settings[@]}"
            output_is
            [ "$wanted" = EDOM ] || error_has "too large"
            ;;
        digits=*)
            got=$(paclearn bound "$name" "${settings[@]}")
            got="digits=${#got} sha256=$(printf %s "$got" | sha256sum)"
            [ "${got%% -}" = "$wanted " ] || fail "$name ${settings[*]} gave $got"
            ;;
        *)
            expect 0 paclearn bound "$name" "${settings[@]}"
            output_is "$wanted"
            ;;
        esac
    done < <(grep -v '^#' "$SOURCE/test/data/bounds.tsv")
    [ "$rows" -eq 129 ] || fail "read $rows rows"
}

test_the_list_explains_every_bound() {
    expect 0 paclearn bound
    local name
    while read -r name; do
        grep -A1 "^$name " stdout | grep -q '^  [A-Z].*\.$' || fail "$name is not explained"
    done < <(grep -v '^#' "$SOURCE/test/data/bounds.tsv" | cut -f1 | sort -u)
    expect 0 paclearn bound --json
    output_has '{"name": "vc", "keys": "d eps delta", "summary": "Examples'
}

test_spellings_of_one_number_agree() {
    local delta
    for delta in 0.05 1/20 .050 5e-2 0.5E-1 005/0100; do
        expect 0 paclearn bound test_size delta=$delta f=0 epsilon=0.01
        output_is 299
    done
}

test_json_keeps_the_value_exact() {
    expect 0 paclearn bound error_bound f=0 m=20 delta=0.05 --json
    output_is '{"name": "error_bound", "value": "597465774", "at_most": "0.139109"}'
}

test_mistakes_are_named() {
    expect 2 paclearn bound ocam h=2
    error_has 'no bound called "ocam"'
    expect 2 paclearn bound occam h=2 eps=0.1
    error_has 'delta is missing'
    expect 2 paclearn bound occam h=2 eps=0.1 delta=0.1 d=3
    error_has 'h eps delta; not "d=3"'
    expect 2 paclearn bound occam h=2 h=3 eps=0.1 delta=0.1
    error_has 'h is given twice'
    expect 2 paclearn bound occam h=2 eps=0,1 delta=0.1
    error_has 'eps: "0,1" is not a number'
    expect 2 paclearn bound occam h=2.5 eps=0.1 delta=0.1
    error_has 'h must be a whole number'
    expect 3 paclearn bound error_bound f=500000 m=1000000 delta=0.5 --work-limit 1000
    error_has 'work limit'
}

run_tests
