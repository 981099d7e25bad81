#include "templates/template.h"

#include "suite.h"

/* A line, and its fields: each as the letter of its kind and its text, with a blank after. */
static const char *const cuts[][2] = {
    {"", ""},
    {"took -1.5e3ms.", "Wtook V-1.5e3ms M. "},
    {"from 10.0.0.1:80: ok", "Wfrom V10.0.0.1:80 M: Wok "},
    {"id=job_7,eth0", "Wid M= Njob_7 M, Neth0 "},
    {"GET http://a.org/?q=b (/tmp/x)", "WGET Vhttp://a.org/?q=b M( V/tmp/x M) "},
    {"C:\\Users\\kim can't", "VC:\\Users\\kim Wcan't "},
    {"ff:0a:be fe80::1 ffffffff", "Vff:0a:be Vfe80::1 Vffffffff "},
    {"Cache::add kim@a.org", "WCache M: M: Wadd Dkim@a.org "},
    {"[::1]:80 Map<K>::add", "M[ V::1 M] M: V80 WMap M< WK M> M: M: Wadd "},
    {"\033[1;31mdisk\033[m \033[", "M\033[1;31m Wdisk M\033[m M\033 M[ "},
    {"depth....0", "Wdepth M.... V0 "},
    {"at Fri Jun  3 07:49:04 PDT 2005 Job", "Wat VFri VJun V3 V07:49:04 VPDT V2005 WJob "},
    {"Mon, 02 Jan 2006 15:04:05,120", "VMon V, V02 VJan V2006 V15:04:05,120 "},
    {"End 15:04:05", "WEnd V15:04:05 "},
    {"\xe7\x94\xa8\xe6\x88\xb7"
     "12 caf\xc3\xa9",
     "W\xe7\x94\xa8\xe6\x88\xb7 V12 Wcaf\xc3\xa9 "},
};

START_TEST(values_are_cut_whole)
{
    paci_field fields[PACI_MAX_FIELDS];
    const paci_template line = paci_template_of(paci_text_of(cuts[_i][0]), fields);
    char got[256] = "";
    for (size_t i = 0; i + 1 < line.field_count; i++)
        snprintf(got + strlen(got), sizeof got - strlen(got), "%c%.*s ", "VNDWM"[fields[i].kind],
                 (int)paci_field_text(&line, i).length, paci_field_text(&line, i).bytes);
    ck_assert_str_eq(got, cuts[_i][1]);
}
END_TEST

START_TEST(the_width_counts_separators)
{
    char line[480];
    for (size_t length = 0; length <= sizeof line; length++) {
        size_t separators = 0;
        for (size_t i = 0; i < length; i++) {
            line[i] = " \t,=a\xff"[test_below(length % 7 ? 6 : 4)];
            separators += line[i] != 'a' && line[i] != '\xff';
        }
        EXPECT(paci_line_width((paci_text){line, length}) == UINT64_C(1) << separators % 64);
    }
}
END_TEST

TCase *fields_case(void)
{
    TCase *tests = test_case("fields");
    tcase_add_loop_test(tests, values_are_cut_whole, 0, PACI_COUNT(cuts));
    tcase_add_test(tests, the_width_counts_separators);
    return tests;
}
