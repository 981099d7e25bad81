#include "cover/alignment.h"

#include "cases.h"

enum {
    LONGEST = 7,
    GAP_COST = 3
};

typedef struct sequence {
    paci_align_token tokens[LONGEST];
    size_t count;
} sequence;

static sequence random_sequence(void)
{
    sequence s = {.count = test_below(LONGEST + 1)};
    for (size_t i = 0; i < s.count; i++) {
        const size_t id = test_below(3);
        s.tokens[i] = (paci_align_token){(uint32_t)id, (uint8_t)(1 + 3 * id)};
    }
    return s;
}

/* The score of pairing the tokens in two masks in order, or INT32_MIN if they do not pair up. */
static int score_of(const sequence *a, const sequence *b, unsigned in_a, unsigned in_b)
{
    int score = 0;
    for (size_t i = 0, j = 0;; i++, j++) {
        const size_t from = i + j;
        while (i < a->count && !(in_a >> i & 1))
            i++;
        while (j < b->count && !(in_b >> j & 1))
            j++;
        score -= i + j > from ? GAP_COST : 0;
        if (i == a->count && j == b->count)
            return score;
        if (i == a->count || j == b->count || a->tokens[i].id != b->tokens[j].id)
            return INT32_MIN;
        score += a->tokens[i].reward;
    }
}

static int best_score(const sequence *a, const sequence *b)
{
    int best = INT32_MIN;
    for (unsigned in_a = 0; in_a < 1U << a->count; in_a++) {
        for (unsigned in_b = 0; in_b < 1U << b->count; in_b++) {
            const int score = score_of(a, b, in_a, in_b);
            best = score > best ? score : best;
        }
    }
    return best;
}

static bool share_an_end(const sequence *a, const sequence *b)
{
    return a->count && b->count &&
           (a->tokens[0].id == b->tokens[0].id ||
            a->tokens[a->count - 1].id == b->tokens[b->count - 1].id);
}

START_TEST(scores_as_well_as_brute_force)
{
    paci_aligner aligner = {0};
    for (size_t round = 0; round < test_rounds(600); round++) {
        const sequence a = random_sequence();
        const sequence b = random_sequence();
        EXPECT_OK(paci_align(ctx, &aligner, a.tokens, a.count, b.tokens, b.count, GAP_COST));
        unsigned in_a = 0;
        unsigned in_b = 0;
        for (size_t i = 0; i < a.count; i++) {
            if (aligner.partners[i] == PACI_UNPAIRED)
                continue;
            EXPECT(aligner.partners[i] < b.count && !(in_b >> aligner.partners[i]));
            in_a |= 1U << i;
            in_b |= 1U << aligner.partners[i];
        }
        const int score = score_of(&a, &b, in_a, in_b);
        EXPECT(score != INT32_MIN);
        EXPECT(share_an_end(&a, &b) || score == best_score(&a, &b));
    }
    paci_aligner_release(&aligner);
}
END_TEST

TCase *alignment_case(void)
{
    TCase *tests = test_case("alignment");
    tcase_add_test(tests, scores_as_well_as_brute_force);
    return tests;
}
