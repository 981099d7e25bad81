/**
 * @file
 * @brief Learning branching programs of width 2.
 *
 * pac_model_learn_width2() is for most uses. The other learners are the single algorithms. Each of
 * those takes m rows of @p inputs, laid out for @p symbols symbols as program.h says, and an m x 1
 * matrix of @p labels. Each gives its answer both as @p pieces and as a @p program; either may be
 * NULL. Rows count as evidence as often as they occur. Costs are in bit operations for l inputs.
 */
#ifndef PACLEARN_WIDTH2_H
#define PACLEARN_WIDTH2_H

#include <paclearn/base.h>
#include <paclearn/examples.h>
#include <paclearn/model.h>
#include <paclearn/program.h>

PAC_BEGIN_DECLS

/**
 * A list of pieces, of which the first that applies to an input gives the answer.
 *
 * A piece applies if one stage reads one symbol, and the last piece always applies. Its answer is a
 * constant plus, modulo 2, a bit that each later stage adds for the symbol that it reads.
 */
typedef struct pac_pieces pac_pieces;

/** @brief Release a list of pieces. */
PAC_API void pac_pieces_free(pac_pieces *pieces);

/** @brief The number of pieces, which is at least 1. */
PAC_API size_t pac_pieces_count(const pac_pieces *pieces);

/** @brief The stage that a piece tests, or SIZE_MAX for the last piece and past it. */
PAC_API size_t pac_pieces_stage(const pac_pieces *pieces, size_t piece);

/** @brief The symbol for which a piece applies, or 0 for the last piece and past it. */
PAC_API size_t pac_pieces_symbol(const pac_pieces *pieces, size_t piece);

/** @brief A piece's constant, or false past the end. */
PAC_API bool pac_pieces_constant(const pac_pieces *pieces, size_t piece);

/** @brief Whether a piece adds 1 when @p stage reads @p symbol, in O(q). Never for symbol 0. */
PAC_API bool pac_pieces_adds(const pac_pieces *pieces, size_t piece, size_t stage, size_t symbol);

/** @brief The number of examples that a piece was fitted to, or 0 past the end. */
PAC_API size_t pac_pieces_rows(const pac_pieces *pieces, size_t piece);

/**
 * @brief How many of those examples were implied by the others, or 0 past the end.
 *
 * Random labels would agree with s such spare equations once in 2^s.
 */
PAC_API size_t pac_pieces_spare(const pac_pieces *pieces, size_t piece);

/**
 * @brief linear-explain: find a linear program that fits and ignores the stages before @p first.
 *
 * It solves one linear system, in O(l^3 + ml) if the inputs have full rank.
 *
 * @retval PAC_NO None fits.
 */
PAC_API pac_status pac_linear_explain(pac_context *ctx, const pac_matrix *inputs,
                                      const pac_matrix *labels, size_t symbols, size_t first,
                                      pac_pieces **pieces, pac_program **program);

/**
 * @brief Learn-width-2: Figure 3 of Ergun, Kumar and Rubinfeld, with its errors repaired.
 *
 * If some program of width 2 fits the examples, the result fits them too, though it may be wider:
 * two states for each piece, at most. So under any distribution, O((l^2 + log(1/delta)) / epsilon)
 * examples give an error under epsilon with probability 1 - delta. Typical cost is O(l^4 + ml).
 *
 * @retval PAC_NO No program of width 2 fits.
 */
PAC_API pac_status pac_width2_learn(pac_context *ctx, const pac_matrix *inputs,
                                    const pac_matrix *labels, size_t symbols, pac_pieces **pieces,
                                    pac_program **program);

/**
 * @brief Proper-Learn-width-2: Figure 5 of the same paper, with its errors repaired.
 *
 * It runs pac_width2_learn(), and joins the pieces of at least @p threshold rows into a program of
 * width 2, which need not fit the rows of the others. The paper's threshold is l(l + 2) / delta;
 * with it, and uniform inputs, Theorem 11 bounds the error. pac_width2_search() needs far fewer
 * examples. The cost is that of pac_width2_learn(), and one linear system for each piece.
 *
 * @retval PAC_NO No program of width 2 fits.
 */
PAC_API pac_status pac_width2_learn_proper(pac_context *ctx, const pac_matrix *inputs,
                                           const pac_matrix *labels, size_t symbols,
                                           size_t threshold, pac_pieces **pieces,
                                           pac_program **program);

/**
 * @brief Search for a program of width 2 that fits every example.
 *
 * Under any distribution, such a program from O((l + log(1/delta)) / epsilon) examples has an error
 * under epsilon with probability 1 - delta. It usually costs what pac_width2_learn() does, but may
 * take time exponential in l. Its own work limit is several seconds plus a few such runs.
 *
 * @retval PAC_NO      No program of width 2 fits.
 * @retval PAC_GAVE_UP The work limit came first.
 */
PAC_API pac_status pac_width2_search(pac_context *ctx, const pac_matrix *inputs,
                                     const pac_matrix *labels, size_t symbols, pac_pieces **pieces,
                                     pac_program **program);

/** The most input bits of a #PAC_MODEL_WIDTH2 model. */
#define PAC_MAX_WIDTH2_INPUTS ((size_t)1 << 20)

/** Settings for pac_model_learn_width2(). */
typedef struct pac_width2_options pac_width2_options;

/** The most operands that pac_width2_options_set_operands() accepts. */
#define PAC_MAX_OPERANDS 8

/** @brief Make the default settings. */
PAC_API pac_status pac_width2_options_new(pac_context *ctx, pac_width2_options **options);

/** @brief Release settings. */
PAC_API void pac_width2_options_free(pac_width2_options *options);

/** @brief Accept only a program of width 2, found as pac_width2_search() finds it. */
PAC_API pac_status pac_width2_options_set_proper(pac_context *ctx, pac_width2_options *options,
                                                 bool proper);

/** @brief Say that the program reads its inputs in an unknown order. */
PAC_API pac_status pac_width2_options_set_any_order(pac_context *ctx, pac_width2_options *options,
                                                    bool any_order);

/**
 * @brief Say that a row is @p operands numbers of equal width, and that bit i of them all is one
 * symbol. 0, the default, leaves that unsaid.
 */
PAC_API pac_status pac_width2_options_set_operands(pac_context *ctx, pac_width2_options *options,
                                                   size_t operands);

/**
 * @brief Learn each output bit of @p examples with pac_width2_learn(), finding the layout too.
 *
 * The inputs are first read as @p options says, or in the order given if it is NULL. If that does
 * not fit well, other layouts are guessed: with the defaults, the reverse order, two operands, and
 * any order; with a number of operands, their other layouts. A guess is accepted only if it
 * predicts 19 in 20 held-out rows. Repeated rows count once.
 *
 * A fit that random labels would allow just as well leaves its bit open on every new input, unless
 * a proper program was asked for.
 *
 * For each output it tries up to seven layouts. Each costs a run of pac_width2_learn(), and a guess
 * up to eight more.
 *
 * @retval PAC_NO      Two examples conflict, or nothing fits; the message says what was tried.
 * @retval PAC_GAVE_UP A proper program was asked for, and neither found nor ruled out.
 * @retval PAC_ERR_LIMIT There are over #PAC_MAX_WIDTH2_INPUTS inputs, or the terms of all the
 * pieces would take over 256 MiB.
 */
PAC_API pac_status pac_model_learn_width2(pac_context *ctx, const pac_examples *examples,
                                          const pac_width2_options *options, pac_model **model);

/**
 * @brief Make the program for one output bit of a #PAC_MODEL_WIDTH2 model.
 *
 * The product of the model's inputs and @p map, from pac_matrix_multiply(), is the program's
 * inputs. @p map may be NULL; it is the identity if single bits are read in the order given. It
 * takes O(lq) for each piece, and the map has about l^2 bits.
 */
PAC_API pac_status pac_model_width2_program(pac_context *ctx, const pac_model *model, size_t output,
                                            pac_program **program, pac_matrix **map);

PAC_END_DECLS

#endif
