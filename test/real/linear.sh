#!/bin/bash
# The known answers for public parity-check matrices, address hashes, radio packets and parities.
# shellcheck source=test/support/harness.sh
. "$SOURCE/test/support/harness.sh"

test_ranks() {
    local name rank
    while read -r name rank; do
        expect 0 paclearn gf2 rank "$DATA/codes/$name"
        output_is "$rank"
        expect 0 paclearn gf2 rank <"$DATA/codes/$name"
        output_is "$rank"
    done <<'END'
10GBPS-ETHERNET_1723_2048.alist 325
WIFI_540_648.alist 108
WIMAX_288_576.alist 288
CCSDS_64_128.alist 64
DVB-S2_64800x6480.alist 6480
DEBUG_6_3.alist 3
96.3.963.alist 46
bb_144-12-12_Hx.mtx 66
bb_144-12-12_Hz.mtx 66
QX80.mtx 31
steane.mtx 3
hgp_400_16_6_hx.txt.gz 192
mkmn_16_4_6.txt 12
END
    expect 2 paclearn gf2 rank "$DATA/codes/n5k1.mtx"
    error_has complex
}

test_the_ethernet_code_has_1723_independent_words() {
    paclearn gf2 kernel "$DATA/codes/10GBPS-ETHERNET_1723_2048.alist" >words
    expect 0 paclearn gf2 rank words --json
    output_is '{"rank": 1723, "rows": 1723, "columns": 2048}'
}

test_slices() {
    expect 0 paclearn learn linear "$DATA/slices/skx16_derived_samples.csv" -o model
    local bit=0 mask
    for mask in 0x1b5f575440 0x2eb5faa880 0x3cccc93100 0x31aeeb1200; do
        grep -qxF "  slice bit $bit = parity(address & $mask)" stderr
        bit=$((bit + 1))
    done
    error_has 'undetermined: address bits 0 to 5.'
    expect 0 paclearn learn linear "$DATA/slices/skx20_derived_samples.csv" -o model
    error_has '2 of 5 output bits'
    error_has 'slice bit 0 = parity(address & 0x14c896c740)'
    error_has 'slice bit 1 = parity(address & 0xa57f311c0)'
}

# packets STATUS NAME
packets() {
    expect "$1" paclearn learn linear "$DATA/packets/data_$2.txt" --check-bytes 1 -o model
}

test_packets() {
    packets 0 gtwt03
    error_has '8 of 8 output bits'
    error_has 'rank 26 of 33'
    packets 0 insteon
    error_has '8 of 8 output bits'
    error_has 'rank 17 of'
    packets 0 rubicson_48659
    error_has '1 of 8 output bits'
    error_has 'check bit 0 = '
    packets 1 jansite
    packets 0 ambient
    error_has '4 examples, rank 4 of'
    error_has 'no evidence'
}

test_crc32_from_300_rows() {
    gzip -dc "$DATA/packets/crc32_32byte.pla.gz" | grep '^[01]' >rows
    expect 0 paclearn learn linear <(head -300 rows) -o model
    expect 0 paclearn predict model "$DATA/packets/crc32_32byte.pla.gz"
    cut -d' ' -f2 rows | diff -q - stdout
}

test_parities() {
    expect 0 paclearn learn linear "$DATA/pmlb/parity5+5.csv.gz" -o model
    grep -qxF '  class = Bit 2 ^ Bit 3 ^ Bit 4 ^ Bit 6 ^ Bit 8' stderr
    expect 1 paclearn learn linear "$DATA/pmlb/mux6.csv.gz" -o model
    local name
    for name in ex23 ex74; do
        expect 0 paclearn learn linear "$DATA/iwls2020/$name.train.pla.gz" -o model
        expect 0 paclearn predict model "$DATA/iwls2020/$name.test.pla.gz"
        gzip -dc "$DATA/iwls2020/$name.test.pla.gz" | awk '/^[01]/ { print $2 }' | diff -q - stdout
    done
    for name in ex00 ex01 ex04 ex19 ex30 ex34 ex64 ex75; do
        expect 1 paclearn learn linear "$DATA/iwls2020/$name.train.pla.gz" -o model
    done
}

run_tests
