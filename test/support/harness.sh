# shellcheck shell=bash
# What the script tests share. A script sources this, defines functions named test_*, and ends with
# run_tests. Each test runs in an empty folder of its own, and stops at the first failed command.
# The build sets PACLEARN, SOURCE, BUILD, CC, CFLAGS and LDFLAGS, and DATA for the data checks.

paclearn() {
    "$PACLEARN" "$@"
}

fail() {
    echo "FAILED: $*" >&2
    exit 1
}

# expect STATUS COMMAND...: runs it, keeping what it printed in the files stdout and stderr.
expect() {
    local wanted=$1 status=0
    shift
    "$@" >stdout 2>stderr || status=$?
    [ "$status" -eq "$wanted" ] || fail "$* exited with $status, not $wanted: $(cat stderr)"
}

# output_is LINE...: the whole standard output of the last `expect`.
output_is() {
    { [ $# -eq 0 ] || printf '%s\n' "$@"; } | diff - stdout || fail "unexpected output"
}

output_has() {
    grep -qF -- "$1" stdout || fail "\"$1\" is not in the output: $(cat stdout)"
}

error_has() {
    grep -qF -- "$1" stderr || fail "\"$1\" is not in the errors: $(cat stderr)"
}

# compile PROGRAM SOURCE...: with the build's compiler and flags, and warnings as errors.
compile() {
    local command
    read -ra command <<<"$CC -std=c99 -Wall -Wextra -pedantic -Werror $CFLAGS $LDFLAGS"
    "${command[@]}" -o "$@"
}

run_tests() {
    local name status failures=0 count=0
    scratch=$(mktemp -d)
    trap 'rm -rf "$scratch"' EXIT
    for name in $(compgen -A function test_); do
        mkdir "$scratch/$name"
        # Not part of a condition, which would turn off -e inside.
        (
            set -eEuo pipefail
            trap 'echo "FAILED at line $LINENO: $BASH_COMMAND" >&2' ERR
            cd "$scratch/$name"
            "$name"
        ) </dev/null
        status=$?
        count=$((count + 1))
        [ "$status" -eq 0 ] || { failures=$((failures + 1)) && printf 'not '; }
        echo "ok $count - $name"
    done
    [ "$count" -gt 0 ] && [ "$failures" -eq 0 ]
}
