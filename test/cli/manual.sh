#!/bin/bash
# The demo, and the commands that the manual shows.
# shellcheck source=test/support/harness.sh
. "$SOURCE/test/support/harness.sh"

test_the_demo_learns_all_three_rules() {
    expect 0 bash "$SOURCE/examples/demo.sh" "$PACLEARN"
    [ "$(grep -c ' right, ' stdout)" -eq 3 ] || fail "$(cat stdout)"
    output_has '50 of 50 right'
}

# In a console block, "$ " starts a command, "> " continues it, and the rest is what it prints, to
# either stream. A line "..." ends the comparison for that command. A page's commands share a folder.
check_page() {
    awk '/^```console$/ { inside = 1; next }
         /^```$/ { inside = 0 }
         !inside { next }
         /^\$ / { name = sprintf("step%03d", ++count); typing = 1; printf "" > (name ".out") }
         typing && /^[$>] / { print substr($0, 3) > (name ".sh"); next }
         { typing = 0; print > (name ".out") }' "$1"
    local step lines
    for step in step*.sh; do
        [ -e "$step" ] || continue
        # shellcheck source=/dev/null
        (set +eu +o pipefail && trap - ERR && . "./$step") >printed 2>&1 || true
        lines=$(sed '/^\.\.\.$/q' "${step%.sh}.out" | wc -l)
        if grep -qx '\.\.\.' "${step%.sh}.out"; then
            { head -n $((lines - 1)) printed && echo ...; } >shown
            mv shown printed
        fi
        diff "${step%.sh}.out" printed || fail "$1: $(cat "$step")"
    done
}

test_the_commands_in_the_manual_print_what_it_shows() {
    local page folder
    for page in "$SOURCE/README.md" "$SOURCE"/docs/*.md; do
        folder=$(basename "$page" .md)
        mkdir "$folder"
        ln -s "$SOURCE/examples" "$folder/examples"
        (cd "$folder" && check_page "$page")
    done
    [ -e gf2/step001.sh ] || fail 'no command was found'
}

run_tests
