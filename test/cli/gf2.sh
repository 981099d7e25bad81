#!/bin/bash
# shellcheck source=test/support/harness.sh
. "$SOURCE/test/support/harness.sh"

test_every_format_gives_the_same_matrix() {
    printf '3 2\n2 2\n1 2 1\n2 2\n1 0\n1 2\n2 0\n1 2\n2 3\n' >h.alist
    printf '%%%%MatrixMarket matrix coordinate pattern general\n2 3 4\n1 1\n1 2\n2 2\n2 3\n' >h.mtx
    printf '1 1 0\r\n0 1 1' >h.txt
    printf 'P1 3 2 110 011' >plain.PBM
    printf 'P4\n3 2\n\300\140' >raw.pbm
    printf 'p cnf 3 2\nx1 2 0\nx-2 3 0\n' >h.cnf
    printf '3 2 1\n0 0 -1\n-1 0 0\n' >h.qc
    local file
    for file in h.* plain.PBM raw.pbm; do
        expect 0 paclearn gf2 rank "$file"
        output_is 2
        gzip <"$file" >packed
        expect 0 paclearn gf2 kernel <packed
        output_is 111
    done
}

test_tables_as_pandas_and_r_save_them() {
    local table tables=(
        '0,1,2\n1,1,0\n0,1,1\n'
        ',0,1,2\n0,1,1,0\n1,0,1,1\n'
        '"";"V1";"V2";"V3"\n"1";1;1;0\n"2";0;1;1\n'
        ',Checks,\n1,1,0\n0,1,1\n'
        'c d e\n1 1 0\n0 1 1\n'
        'p q r\n1 1 0\n0 1 1\n'
        '1 1 | 0\n0 1 | 1\n'
        'p cnf 3 2\nx1 2 0 # first\nx2 3 0\n'
    )
    for table in "${tables[@]}"; do
        expect 0 paclearn gf2 kernel < <(printf %b "$table")
        output_is 111
    done
    expect 0 paclearn gf2 rank <<<'p cnf 0 0'
    output_is 0
}

test_rank_and_kernel() {
    printf '110\n011\n101\n' >h
    expect 0 paclearn gf2 rank h --json
    output_is '{"rank": 2, "rows": 3, "columns": 3}'
    expect 0 paclearn gf2 kernel h --json
    output_is '{"rank": 2, "kernel": ["111"]}'
    printf '11\n11\n01\n' >tall
    expect 0 paclearn gf2 kernel tall
    output_is
    expect 0 paclearn gf2 kernel tall --transpose
    output_is 110
}

test_the_kernel_of_a_long_ring_is_all_ones() {
    awk 'BEGIN { for (i = 1; i <= 513; i++) print "x" i, i % 513 + 1, 0 }' >ring.cnf
    expect 0 paclearn gf2 kernel ring.cnf
    output_is "$(printf '1%.0s' {1..513})"
}

test_solve_takes_its_right_side_in_any_form() {
    printf '10\n01\n11\n' >a
    printf '101\n' >row
    printf '1\n0\n1\n' >column
    local side
    for side in row column -; do
        expect 0 paclearn gf2 solve a --rhs "$side" < <(echo 1 0 1)
        output_is 10
    done
    expect 0 paclearn gf2 solve < <(paste a column)
    output_is 10
    expect 0 paclearn gf2 solve a --rhs <(printf '10\n01\n11\n')
    output_is 10 01
    expect 2 paclearn gf2 solve a --rhs <(echo 10)
    error_has 'is 1 x 2, and there are 3 equations'
    expect 0 paclearn gf2 solve --json < <(printf '11011\n01100\n')
    output_is '{"solution": "1000", "rank": 2, "kernel": ["1110", "1001"]}'
}

test_no_solution_comes_with_a_proof() {
    expect 1 paclearn gf2 solve < <(printf '101\n010\n110\n')
    output_is '1 2 3'
    error_has '0 = 1'
    expect 1 paclearn gf2 solve --json < <(printf '1101\n0001\n')
    output_is '{"solution": null, "equations": [2]}'
}

test_ordinary_clauses_are_never_dropped_unasked() {
    printf 'p cnf 3 3\nx1 -2 0\n2 0\n-1 3 0\n' >mixed.cnf
    expect 2 paclearn gf2 solve mixed.cnf
    error_has 'mixed.cnf:4: an ordinary clause'
    expect 0 paclearn gf2 solve mixed.cnf --format xors
    output_is 110
}

test_bad_input_names_the_file_and_line() {
    printf '110\n01\n' >short.txt
    expect 2 paclearn gf2 rank short.txt
    error_has 'short.txt:2:'
    expect 2 paclearn gf2 rank short.txt --format png
    expect 2 paclearn gf2 rank absent
    expect 2 paclearn gf2 rank < <(echo 'P4 1099511627776 1099511627776')
    output_is
}

run_tests
