/* What becomes a variable, and what stays an event of its own. */
#include <stdlib.h>

#include "pattern/pattern.h"

#include "suite.h"

typedef struct story {
    const char *recipes[4];  /* for 60 lines each */
    const char *patterns[6]; /* all of them, in any order */
} story;

static const story stories[] = {
    /* Values */
    {{"sent # bytes to 10.0.#.#:22 from /srv/@/@"}, {"sent {} bytes to {} from {}"}},
    {{"user @ logged in"}, {"user {} logged in"}},
    {{"@ sent @ a message about @"}, {"{} sent {} a message about {}"}},
    {{"block blk_-# on {eth0|wlan1} via ssh2"}, {"block {} on {} via ssh2"}},
    {{"call from {10.0.0.1|a.example.org|localhost} ended"}, {"call from {} ended"}},
    {{"listen on {10.0.0.1:|localhost:}# failed"}, {"listen on {} failed"}},
    {{"cache ready={true|false} mode=fast"}, {"cache ready={} mode=fast"}},
    {{"freed #.5 {KB|MB}"}, {"freed {} {}"}},
    {{"set up lib@#{|:all|:amd64} now"}, {"set up {} now"}},
    {{"purge @:amd64 now"}, {"purge {} now"}},
    {{"dump {0a|ff|3c} {be|12} end"}, {"dump {} {} end"}},
    {{"peer {10.0.0.1|::1|::ffff:10.0.0.2} hung up"}, {"peer {} hung up"}},
    {{"isLinkUp={true|false}"}, {"isLinkUp={}"}},
    {{"install 1.# {2.0|<none>}"}, {"install {} {}"}},
    {{"state @ @ #", "state half-done libzip:all #"}, {"state {} {} {}"}},
    {{"user @ logged in", "user kim logged in", "mail for {kim|lou} was held"},
     {"user {} logged in", "mail for {} was held"}},
    {{"login user={kim|lou} ok", "mail for {kim|lou} was held"},
     {"login user={} ok", "mail for {} was held"}},
    {{"{kim|lou|max|ned} left the room", "{kim|lou|max|ned} took a seat"},
     {"{} left the room", "{} took a seat"}},
    /* Several words, lists, optional and empty values */
    {{"note says @ by hand", "note says @ @ by hand", "note says @ @ @ by hand"},
     {"note says {} by hand"}},
    {{"order shipped to {New York|Oslo|Rio de Janeiro|Cape Town|Lima} today"},
     {"order shipped to {} today"}},
    {{"looked in the shop for {red hat|hat pin|pin box|box lid|lid top|top cup} today",
      "looked in the shop for {cup rim|rim set|set pen|pen cap|cap red|red tin box} today"},
     {"looked in the shop for {} today"}},
    {{"replicas [{|1|1, 2|3, 4, 5}] ready"}, {"replicas [{}] ready"}},
    {{"opened file '{/srv/a|my notes}'", "title is set to '{|draft}'"},
     {"opened file '{}'", "title is set to '{}'"}},
    {{"drop #{| 2| 3 4} now"}, {"drop {} now"}},
    {{"ref={|7} tag=[{|x9}] stored"}, {"ref={} tag=[{}] stored"}},
    {{"bad user  from #", "bad user @ from #"}, {"bad user {} from {}"}},
    {{"closed, # bytes{| (1.5 KB)} sent in {00:07|<1 sec}"}, {"closed, {} bytes {}sent in {}"}},
    {{"copy took #{| min 7} s in all"}, {"copy took {} s in all"}},
    /* Equal values */
    {{"copy /@ to tape, then remove /^"}, {"copy {a} to tape, then remove {a}"}},
    {{"@ changed the password of ^"}, {"{a} changed the password of {a}"}},
    {{"want {1|2} got {1|2}"}, {"want {} got {}"}},
    {{"move /@ over /^", "move /@ over /@"}, {"move {} over {}"}},
    /* Events */
    {{"session {opened|closed} for @"}, {"session opened for {}", "session closed for {}"}},
    {{"link state is {UP|DOWN|TESTING|DORMANT}"},
     {"link state is UP", "link state is DOWN", "link state is TESTING", "link state is DORMANT"}},
    {{"denied for {|unknown user }@ from #"},
     {"denied for {} from {}", "denied for unknown user {} from {}"}},
    {{"login failed host=#{| user=root}"},
     {"login failed host={}", "login failed host={} user=root"}},
    {{"{start|stop|pause|resume|kill} #"},
     {"start {}", "stop {}", "pause {}", "resume {}", "kill {}"}},
    {{"Failed to {open the log|lock the file|read a key|map the page|bind a port}: denied"},
     {"Failed to open the log: denied", "Failed to lock the file: denied",
      "Failed to read a key: denied", "Failed to map the page: denied",
      "Failed to bind a port: denied"}},
    {{"{start|stop|pause} the job", "{start|stop|pause} a task"},
     {"start the job", "stop the job", "pause the job", "start a task", "stop a task",
      "pause a task"}},
    {{"could not reach the server", "could not reach the server (@)"},
     {"could not reach the server", "could not reach the server ({})"}},
    {{"cannot open \"/@\": {Broken pipe|Bad address|Is a directory|Text file busy}"},
     {"cannot open \"{}\": Broken pipe", "cannot open \"{}\": Bad address",
      "cannot open \"{}\": Is a directory", "cannot open \"{}\": Text file busy"}},
    /* Headers */
    {{"{Dec 31|Jan  1} 10:00:07 box app[#]: disk full"}, {"{} box app[{}]: disk full"}},
    {{"2020-01-02 10:00:07 {web|db} disk is full", "2020-01-02 10:00:07 {web|db} fan has stopped",
      "2020-01-02 10:00:07 {web|db} link came up", "2020-01-02 10:00:07 web power was lost"},
     {"{} {} {} disk is full", "{} {} {} fan has stopped", "{} {} {} link came up",
      "{} {} {} power was lost"}},
    {{"10:00:07 {web|db} app[#]: disk is full"}, {"{} {} app[{}]: disk is full"}},
    {{"10:00:07 INFO [{main|worker 1 of 2}] disk is full",
      "10:00:07 WARN [{main|Event loop}] fan stopped",
      "10:00:07 INFO [{main|worker 2 of 2}] link came up", "10:00:07 ERROR [main] power was lost"},
     {"{} INFO [{}] disk is full", "{} WARN [{}] fan stopped", "{} INFO [{}] link came up",
      "{} ERROR [{}] power was lost"}},
    /* Lines without words */
    {{"/srv/@", "step#", "all done"}, {"/srv/{}", "step{}", "all done"}},
    {{"", "  ", "all done"}, {"", "  ", "all done"}},
    {{"# #"}, {"{} {}"}},
};

static bool has_pattern(const pac_pattern_set *set, const char *text)
{
    pac_pattern *wanted = NULL;
    EXPECT_OK(pac_pattern_parse(ctx, text, strlen(text), 0, &wanted));
    bool found = false;
    for (size_t i = 0; i < pac_pattern_set_count(set); i++) {
        wanted->shortest_value = pac_pattern_set_get(set, i)->shortest_value;
        found |= !paci_pattern_compare(wanted, pac_pattern_set_get(set, i));
    }
    pac_pattern_free(wanted);
    return found;
}

START_TEST(each_story_gives_its_templates)
{
    const story *told = &stories[_i];
    pac_examples *examples = no_lines();
    for (size_t i = 0; i < PACI_COUNT(told->recipes) && told->recipes[i]; i++)
        add_lines(examples, 60, told->recipes[i]);
    pac_model *model = NULL;
    EXPECT_OK(pac_model_learn_templates(ctx, examples, NULL, &model));
    expect_all_match(model, examples);
    char *view = test_model_view(model, PAC_VIEW_TEXT);
    size_t count = 0;
    for (; count < PACI_COUNT(told->patterns) && told->patterns[count]; count++)
        ck_assert_msg(has_pattern(pac_model_patterns(model), told->patterns[count]),
                      "no %s in %.1000s", told->patterns[count], view);
    ck_assert_msg(pac_pattern_set_count(pac_model_patterns(model)) == count, "more in %.1000s",
                  view);
    free(view);
    pac_model_free(model);
    pac_examples_free(examples);
}
END_TEST

static pac_model *model_in_order(const pac_examples *examples, const size_t *order)
{
    pac_examples *shuffled = no_lines();
    for (size_t i = 0; i < pac_examples_count(examples); i++)
        EXPECT_OK(pac_examples_add_from(ctx, shuffled, examples, order[i]));
    pac_model *model = NULL;
    EXPECT_OK(pac_model_learn_templates(ctx, shuffled, NULL, &model));
    pac_examples_free(shuffled);
    return model;
}

START_TEST(the_order_of_a_short_log_does_not_matter)
{
    pac_examples *examples = no_lines();
    for (size_t s = 0; s < PACI_COUNT(stories); s++)
        for (size_t i = 0; i < PACI_COUNT(stories->recipes) && stories[s].recipes[i]; i++)
            add_lines(examples, 20, stories[s].recipes[i]);
    const size_t count = pac_examples_count(examples);
    size_t *order = calloc(count, sizeof *order);
    EXPECT(order);
    for (size_t i = 0; i < count; i++)
        order[i] = i;
    pac_model *first = model_in_order(examples, order);
    for (size_t round = 0; round < test_rounds(5); round++) {
        paci_shuffle(rng, order, count, count);
        pac_model *other = model_in_order(examples, order);
        for (size_t i = 0; i < count; i++) {
            const char *line = pac_examples_text(examples, i, NULL);
            EXPECT(!strcmp(label_of(first, line), label_of(other, line)));
        }
        pac_model_free(other);
    }
    free(order);
    pac_model_free(first);
    pac_examples_free(examples);
}
END_TEST

TCase *grouping_case(void)
{
    TCase *tests = test_case("grouping");
    tcase_add_loop_test(tests, each_story_gives_its_templates, 0, PACI_COUNT(stories));
    tcase_add_test(tests, the_order_of_a_short_log_does_not_matter);
    return tests;
}
