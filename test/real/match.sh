#!/bin/bash
# Loghub's own templates select the same lines of its logs as grep does.
# shellcheck source=test/support/harness.sh
. "$SOURCE/test/support/harness.sh"

test_agrees_with_grep() {
    local templates kernel
    cut -f2- "$DATA"/loghub/*.tsv | tr -d '\r' >whole
    # Lines that have lost their first word, or their last byte, are near misses.
    { cat whole && cut -d' ' -f2- whole && sed 's/.$//' whole; } | LC_ALL=C sort -u >lines
    for templates in "$DATA"/loghub/*.templates; do
        cut -f2- "$templates" | tr -d '\r' >patterns
        sed 's/[][\\.*^$]/\\&/g; s/<\\\*>/.*/g' patterns >expressions
        LC_ALL=C grep -axf expressions lines >wanted
        for kernel in auto portable; do
            paclearn match --syntax drain -f patterns lines --kernel "$kernel" | cmp - wanted
        done
    done
}

run_tests
