/**
 * @file
 * @brief Branching programs of any width over any alphabet.
 *
 * A program of length l reads l symbols, one at each stage. A stage moves it from one of w states
 * to another, and the last state accepts or rejects. Stages, states and symbols count from 0.
 *
 * Inputs are the rows of a matrix. With q symbols, each takes ceil(log2 q) adjacent columns, low
 * bit first, so a binary program has one column for each stage. Outputs are a matrix of one column.
 * Making a program takes O(lwq), and reading or setting one entry O(1).
 *
 * The source is Ergun, Kumar and Rubinfeld, "On Learning Bounded-Width Branching Programs".
 */
#ifndef PACLEARN_PROGRAM_H
#define PACLEARN_PROGRAM_H

#include <paclearn/base.h>
#include <paclearn/gf2.h>
#include <paclearn/number.h>

PAC_BEGIN_DECLS

/** The largest alphabet. The smallest has 2 symbols. */
#define PAC_MAX_SYMBOLS 256

/** A read-once branching program. */
typedef struct pac_program pac_program;

/**
 * @brief Make a program whose stages all pass, which starts in state 0 and accepts in state 1.
 * @retval PAC_ERR_LIMIT Its table, of 4lwq bytes, is larger than the context's size limit.
 */
PAC_API pac_status pac_program_new(pac_context *ctx, size_t length, size_t width, size_t symbols,
                                   pac_program **program);

/**
 * @brief Draw a program with @p merges merging stages, which accepts in the odd states.
 *
 * Each symbol of each stage permutes the states uniformly. Then, at @p merges uniformly chosen
 * stages other than the first, one symbol sends every state to the same one. Fails as
 * pac_program_new() does.
 */
PAC_API pac_status pac_program_new_random(pac_context *ctx, size_t length, size_t width,
                                          size_t symbols, size_t merges, pac_random *random,
                                          pac_program **program);

/** @brief Release a program. */
PAC_API void pac_program_free(pac_program *program);

/** @brief Have @p symbol at @p stage lead from @p state to @p next. */
PAC_API pac_status pac_program_set_next(pac_context *ctx, pac_program *program, size_t stage,
                                        size_t symbol, size_t state, size_t next);

/** @brief Set the state before the first stage. */
PAC_API pac_status pac_program_set_start(pac_context *ctx, pac_program *program, size_t state);

/** @brief Set whether a run that ends in @p state gives 1. */
PAC_API pac_status pac_program_set_accepting(pac_context *ctx, pac_program *program, size_t state,
                                             bool accepting);

/** @brief The number of stages. */
PAC_API size_t pac_program_length(const pac_program *program);

/** @brief The number of states. */
PAC_API size_t pac_program_width(const pac_program *program);

/** @brief The size of the alphabet. */
PAC_API size_t pac_program_symbols(const pac_program *program);

/** @brief The state before the first stage. */
PAC_API size_t pac_program_start(const pac_program *program);

/** @brief Where @p symbol at @p stage leads from @p state, or SIZE_MAX outside the program. */
PAC_API size_t pac_program_next(const pac_program *program, size_t stage, size_t symbol,
                                size_t state);

/** @brief Whether a run that ends in @p state gives 1. */
PAC_API bool pac_program_accepting(const pac_program *program, size_t state);

/** What one symbol of one stage does to the states. */
typedef enum pac_transition {
    PAC_TRANSITION_PASS = 0,   /**< Each stays as it is. */
    PAC_TRANSITION_SWITCH = 1, /**< They change places. */
    PAC_TRANSITION_MERGE = 2   /**< Two or more go to the same one. */
} pac_transition;

/** @brief Tell what @p symbol does at @p stage, in O(w). */
PAC_API pac_status pac_program_transition(pac_context *ctx, const pac_program *program,
                                          size_t stage, size_t symbol, pac_transition *transition);

/**
 * @brief Whether the width is 2 and no stage merges, in O(lq).
 *
 * To ask this of the function rather than of the stages as written, ask it of the normal form.
 */
PAC_API bool pac_program_is_linear(const pac_program *program);

/**
 * @brief Whether a linear program passes on every 0, and gives 0 on all zeros, in O(lq).
 */
PAC_API bool pac_program_is_parity(const pac_program *program);

/**
 * @brief Run the program on each row of @p inputs.
 *
 * A narrow program takes 512 rows at a time, in O(lwq) word operations for every 64; a wide one
 * takes O(l) a row.
 */
PAC_API pac_status pac_program_run(pac_context *ctx, const pac_program *program,
                                   const pac_matrix *inputs, pac_matrix **outputs);

/**
 * @brief Draw labelled examples, whose symbols are independent.
 *
 * It costs a pac_program_run(), and O(lq) a row unless the inputs are uniform bits.
 *
 * @param ctx     The context.
 * @param program The program that labels them.
 * @param count   How many.
 * @param weights NULL for uniform inputs. Otherwise lq finite numbers, none negative: at stage k,
 *                symbol s comes in proportion to entry kq + s.
 * @param noise   The probability, from 0 to 1, that each label is flipped.
 * @param random  The stream to draw from.
 * @param inputs  Receives the inputs.
 * @param labels  Receives the labels.
 */
PAC_API pac_status pac_program_sample(pac_context *ctx, const pac_program *program, size_t count,
                                      const double *weights, double noise, pac_random *random,
                                      pac_matrix **inputs, pac_matrix **labels);

/**
 * @brief Make the normal form of a program of width 2 (Claim 5), in O(lq).
 *
 * It accepts in state 1. At each stage the first symbol that does not merge passes, and no stage
 * merges until both states can be reached. Programs of one function have the same normal form.
 */
PAC_API pac_status pac_program_normal_form(pac_context *ctx, const pac_program *program,
                                           pac_program **normal);

/**
 * @brief Decide whether two programs of one length and alphabet agree on every input.
 *
 * It takes O(lq) for each pair of states that the two can be in together.
 *
 * @retval PAC_OK        They do.
 * @retval PAC_NO        They do not. Unless @p counterexample is NULL, it receives one row on
 *                       which they differ.
 * @retval PAC_ERR_LIMIT The table of pairs of states is larger than the context's size limit.
 */
PAC_API pac_status pac_program_equivalent(pac_context *ctx, const pac_program *a,
                                          const pac_program *b, pac_matrix **counterexample);

/**
 * @brief Find the exact fraction of all inputs on which two programs differ.
 *
 * It takes l / 64 times as long as pac_program_equivalent(), and has the same conditions and limit.
 */
PAC_API pac_status pac_program_distance(pac_context *ctx, const pac_program *a,
                                        const pac_program *b, pac_number **fraction);

/**
 * @brief Make a program of width 3 for a DNF formula (section 5.1).
 *
 * In this and the other reductions, the product of the formula's inputs and @p map, from
 * pac_matrix_multiply(), is the program's inputs. Here it repeats them once for each term. A map
 * has a bit for each input and stage, and filling it is the main cost.
 *
 * @param ctx     The context.
 * @param plain   One row for each term, with a 1 for each variable that must be 1.
 * @param negated The same shape, with a 1 for each variable that must be 0.
 * @param program Receives the program.
 * @param map     Receives the map on inputs.
 */
PAC_API pac_status pac_width3_from_dnf(pac_context *ctx, const pac_matrix *plain,
                                       const pac_matrix *negated, pac_program **program,
                                       pac_matrix **map);

/**
 * @brief Make a program of width 3 for a fork (section 5.2).
 *
 * On the input uv, the fork gives g(v) if f accepts u, and otherwise h(v). All three have width 2,
 * one alphabet and at least one stage, and @p g or @p h must compute a linear function. The program
 * reads uvvv.
 */
PAC_API pac_status pac_width3_from_fork(pac_context *ctx, const pac_program *f,
                                        const pac_program *g, const pac_program *h,
                                        pac_program **program, pac_matrix **map);

/**
 * @brief Make a program of width 3 for k-mistake parity (section 5.3).
 *
 * That is a chain of @p count forks, each as in pac_width3_from_fork() and on inputs of its own.
 * What one gives is the state in which the next f starts. The length at most triples.
 */
PAC_API pac_status pac_width3_from_mistakes(pac_context *ctx, pac_program *const *f,
                                            pac_program *const *g, pac_program *const *h,
                                            size_t count, pac_program **program, pac_matrix **map);

PAC_END_DECLS

#endif
