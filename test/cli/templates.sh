#!/bin/bash
# paclearn learn templates
# shellcheck source=test/support/harness.sh
. "$SOURCE/test/support/harness.sh"

write_log() {
    local users=(ann bob cyd dov eve fay) hosts=(web db) days=('Apr 30' 'May  1') i header
    for ((i = 0; i < $1; i++)); do
        header="${days[i * 2 / $1]} 10:00:$((10 + i % 50)) ${hosts[i / 7 % 2]} app[$i]:"
        case $((i % 7)) in
        0) echo "$header disk is full" ;;
        1 | 2) echo "$header copied /srv/$i.dat to tape as /srv/$i.dat" ;;
        *) echo "$header user ${users[i % 6]} logged in from 10.0.$((i % 9)).1" ;;
        esac
    done
}

test_learns_predicts_and_shows() {
    write_log 700 >log
    expect 0 paclearn learn templates log -o model
    error_has "3 templates, from 700 lines"
    printf '%s\n' 'Jun  2 01:02:03 mail app[1]: user zed logged in from ::1' \
        'Jun 12 01:02:03 db app[1]: copied /a to tape as /a' \
        'Jun 12 01:02:03 db app[1]: copied /a to tape as /b' \
        'Jun 12 01:02:03 db app[1]: fan has stopped' >new
    expect 0 paclearn predict model new
    output_is T1 T2 '?' '?'
    expect 0 paclearn predict model new --json
    output_has '"time": "01:02:03"'
    output_has '"user": "zed"'
    expect 0 paclearn show model
    output_has "400  T1"
    output_has "Apr 30 10:00:"
    paclearn sample model --count 50 | paclearn predict model | sort -u >stdout
    output_is T1 T2 T3
}

test_reads_files_as_they_come() {
    write_log 70 >log
    paclearn learn templates log -q -o wanted
    head -30 log | sed 's/$/\r/' >first
    tail -n +31 log | gzip >second.gz
    paclearn learn templates first second.gz -q -o - | cmp - wanted
    head -c -1 log | paclearn learn templates -q -o - | cmp - wanted
    { echo id,message && sed 's/^/1,/' log; } >log.csv
    paclearn learn templates log.csv --text message -q -o - | cmp - wanted
}

test_extends_a_model_in_place() {
    write_log 70 >log
    paclearn learn templates log -q -o model
    paclearn predict model log >before
    seq -f 'fan %g has stopped' 500 >fans
    expect 0 paclearn learn templates fans --extend model -o model
    paclearn predict model log | cmp - before
    paclearn predict model fans | uniq >stdout
    output_is T4
}

test_positives_alone_give_a_union() {
    write_log 70 >log
    expect 0 paclearn learn patterns --positive log -o model
    error_has "union of 3 patterns"
    printf '%s\n' 'Jun 12 01:02:03 mail app[1]: disk is '{full,empty} | paclearn predict model >stdout
    output_is 1 0
}

test_certifies_the_share_of_unknown_lines() {
    write_log 3000 >log
    expect 0 paclearn learn templates log --epsilon 0.02 -o model
    expect 0 paclearn test model log --json
    output_has '"errors": 0'
    # The lines that no template will match come last, where only a uniform test finds them.
    seq 1000 | tr 0-9 g-p | sed 's/^/x/' >>log
    expect 1 paclearn learn templates log --epsilon 0.02 -o refused
    [ ! -e refused ]
}

test_says_when_there_is_no_structure() {
    seq 30000 | tr 0-9 g-p >noise
    expect 1 paclearn learn templates noise -o model
    error_has "no structure found"
    [ ! -e model ]
    head -10500 noise >some
    expect 3 paclearn learn templates some -o model
    error_has "leaves out up to 500 of 10500 lines"
    [ "$(paclearn predict model some | grep -cF '?')" -eq 500 ]
}

test_refuses_bad_input_and_keeps_the_old_model() {
    echo old >model
    expect 2 paclearn learn templates /dev/null -o model
    error_has "no lines"
    expect 2 paclearn learn templates missing -o model
    error_has missing
    expect 2 paclearn learn templates model --extend "$SOURCE/test/data/patterns-union.model" -o model
    error_has "only a model of templates"
    [ "$(cat model)" = old ]
}

run_tests
