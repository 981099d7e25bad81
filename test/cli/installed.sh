#!/bin/bash
# What `make install` lays down, and programs built against nothing else.
# shellcheck source=test/support/harness.sh
. "$SOURCE/test/support/harness.sh"

make_with_root() {
    MAKEFLAGS='' make -s -C "$BUILD" "$1" DESTDIR="$PWD/root" >log 2>&1 || fail "$(cat log)"
}

# Sets `flags`, and `libdir` for running what they link.
install_here() {
    make_with_root install
    local pc
    pc=$(find "$PWD/root" -name paclearn.pc)
    sed -i "s|^\([a-z_]*\)=/|\1=$PWD/root/|" "$pc"
    libdir=$(pkg-config --variable=libdir "$pc")
    local static=--static
    [ ! -e "$libdir/libpaclearn.so" ] || static=''
    read -ra flags < <(pkg-config --cflags --libs $static "$pc")
}

# Writes each whole program in a page's c blocks to a file of its own.
extract_programs() {
    awk -v name="$(basename "$1" .md)" '
        /^```c$/ { text = ""; inside = 1; next }
        /^```$/ && inside { inside = 0; if (text ~ /int main/) printf "%s", text > (name "-" NR ".c") }
        inside { text = text $0 "\n" }' "$1"
}

test_the_programs_in_the_manual_and_the_examples_run() {
    install_here
    local page program wanted
    for page in "$SOURCE/README.md" "$SOURCE"/docs/*.md; do
        extract_programs "$page"
    done
    grep -q pac_model_learn README-*.c
    for program in *.c "$SOURCE"/examples/*.c; do
        echo "$program"
        compile program "$program" "${flags[@]}"
        LD_LIBRARY_PATH=$libdir expect 0 ./program
        # A comment after a line that prints is what it prints.
        while read -r wanted; do
            output_has "$wanted"
        done < <(sed -n 's|.*\b\(puts\|printf\)(.*; */\* \(.*\) \*/$|\2|p' "$program")
    done
}

test_each_header_stands_alone_in_pedantic_c99() {
    install_here
    local header
    for header in "$SOURCE"/include/paclearn/*.h; do
        printf '#include <paclearn/%s>\nint main(void) { return PAC_OK; }\n' "${header##*/}" >one.c
        compile one one.c -fsyntax-only "${flags[@]}"
    done
}

test_headers_symbols_and_man_pages_list_the_same_functions() {
    install_here
    "$SOURCE/scripts/list-functions" >declared
    grep -qx pac_matrix_rank declared
    if [ -e "$libdir/libpaclearn.so" ]; then
        nm -D --defined-only "$libdir/libpaclearn.so" | awk '$2 != "A" { print $3 }' |
            sed 's/@@PACLEARN_.*//' | LC_ALL=C sort | diff declared -
    fi
    if [ -n "$(find root -name man3)" ]; then
        find root -name 'pac_*.3' -exec basename -s .3 {} + | LC_ALL=C sort | diff declared -
    fi
    if [ -e "$libdir/libpaclearn.a" ]; then
        nm -g --defined-only "$libdir/libpaclearn.a" | awk 'NF == 3 && $3 !~ /^(paci?_|__)/' >foreign
        [ ! -s foreign ] || fail "names without the prefix: $(cat foreign)"
    fi
}

test_uninstall_removes_every_file() {
    install_here
    make_with_root uninstall
    find root ! -type d >left
    [ ! -s left ] || fail "$(cat left)"
}

complete_line() {
    COMP_WORDS=(paclearn "$@") COMP_CWORD=$#
    _paclearn "$PACLEARN" || true
    printf '%s\n' "${COMPREPLY[@]}" | sort -u
}

test_completion_offers_commands_and_options() {
    # shellcheck source=completion/paclearn
    . "$SOURCE/completion/paclearn"
    expect 0 complete_line s
    output_is sample show
    expect 0 complete_line learn w
    output_is width2
    expect 0 complete_line learn width2 --pro
    output_is --proper
    expect 0 complete_line bound occam_
    output_is occam_bits occam_half
}

run_tests
