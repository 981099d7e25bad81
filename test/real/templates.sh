#!/bin/bash
# Grouping accuracy on Loghub: the share of lines whose template has exactly the lines of their event.
# shellcheck source=test/support/harness.sh
. "$SOURCE/test/support/harness.sh"

# accuracy LINES TSV: learns from the first, and scores against the events in the second.
accuracy() {
    paclearn learn templates "$1" -q -o model
    paclearn predict model "$1" >got
    ! grep -qxF '?' got || fail "a line of $1 is unknown"
    cut -f1 "$2" | paste - got | awk '
        { both[$0]++; events[$1]++; templates[$2]++ }
        END {
            for (pair in both) {
                split(pair, part, "\t")
                if (both[pair] == events[part[1]] && both[pair] == templates[part[2]])
                    right += both[pair]
            }
            printf "%.4f\n", right / NR
        }'
}

# mean_is_at_least LEAST: prints the table of names and figures on standard input, with its mean.
mean_is_at_least() {
    awk -v least="$1" '{ print "# " $0; sum += $2 }
        END { printf "# mean %.4f\n", sum / NR; exit sum / NR < least }'
}

test_messages() {
    local file
    for file in "$DATA"/loghub/*.tsv; do
        cut -f2- "$file" >lines
        echo "$(basename "$file" .tsv) $(accuracy lines "$file")"
        tac lines | paclearn learn templates -q -o reversed
        paclearn predict reversed lines | cmp - got
    done >figures
    mean_is_at_least 0.98 <figures
}

test_lines_as_written() {
    local file
    for file in "$DATA"/loghub/*.raw.log; do
        echo "$(basename "$file") $(accuracy "$file" "${file%.raw.log}.tsv")"
    done >figures
    mean_is_at_least 0.98 <figures
}

# Three hosts and two levels, which have nothing to do with the messages.
test_headers_that_vary() {
    local file
    for file in "$DATA"/loghub/*.tsv; do
        cut -f2- "$file" | awk 'BEGIN { split("web db mail", hosts); split("INFO DEBUG", levels) }
            { printf "2020-01-02 10:00:%02d %s %s %s\n", NR % 60, hosts[NR * NR % 97 % 3 + 1],
                     levels[NR * NR % 89 % 2 + 1], $0 }' >lines
        echo "$(basename "$file" .tsv) $(accuracy lines "$file")"
    done >figures
    mean_is_at_least 0.98 <figures
}

run_tests
