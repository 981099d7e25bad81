/**
 * @file
 * @brief Patterns: syntax, substitution and matching.
 *
 * A pattern is a string of constant bytes and variables, such as
 * `GET {path} from {host} to {path}`. It matches a whole line if some value for each variable turns
 * it into that line. Variables are numbered from 0 by first use. Where several choices of values
 * exist, variable 0 takes the shortest value, then variable 1, and so on.
 */
#ifndef PACLEARN_PATTERN_H
#define PACLEARN_PATTERN_H

#include <paclearn/base.h>

PAC_BEGIN_DECLS

/** A bijection of bytes, under which a variable may appear. */
typedef struct pac_symbol_map pac_symbol_map;

/**
 * @brief Read a symbol map, spelled as after the bar in `{name|map}`.
 *
 * `complement` swaps 0 and 1, `dna` swaps A with T and C with G in either case, and `swapcase`
 * swaps the case of ASCII letters. `abc>bca` sends each byte on the left to the byte in the same
 * place on the right, which must hold the same bytes. All other bytes stay as they are.
 *
 * @retval PAC_ERR_INPUT It is none of these.
 */
PAC_API pac_status pac_symbol_map_parse(pac_context *ctx, const char *text, size_t length,
                                        pac_symbol_map **map);

/** @brief Release a symbol map. */
PAC_API void pac_symbol_map_free(pac_symbol_map *map);

/** One pattern. */
typedef struct pac_pattern pac_pattern;

/** The most constant bytes in a pattern, and the most uses of variables. */
#define PAC_MAX_PATTERN_LENGTH ((size_t)1 << 26)

/** The most distinct symbol maps in a pattern. */
#define PAC_MAX_PATTERN_MAPS 255

/** Flags for pac_pattern_parse(), joined with a bitwise or. */
typedef enum pac_pattern_flag {
    PAC_PATTERN_NONEMPTY = 1, /**< Each value must have at least one byte. */
    PAC_PATTERN_DRAIN = 2     /**< `<*>` is a variable with no name; all else is constant. */
} pac_pattern_flag;

/**
 * @brief Read a pattern, in time linear in @p length.
 *
 * `{name}` is a variable, `{}` a variable with no name, and `{name|map}` a variable under a symbol
 * map. A name holds letters, digits, underscores, hyphens and dots. A backslash goes before a
 * constant brace or backslash, and before t, n, r, or x and two hexadecimal digits, as in C.
 *
 * @param ctx     The context.
 * @param text    The pattern.
 * @param length  Its length.
 * @param flags   0, or some of #pac_pattern_flag.
 * @param pattern Receives the pattern.
 * @retval PAC_ERR_INPUT Bad syntax. The message gives the offset, from 0, and the cause.
 * @retval PAC_ERR_LIMIT Past #PAC_MAX_PATTERN_LENGTH or #PAC_MAX_PATTERN_MAPS.
 */
PAC_API pac_status pac_pattern_parse(pac_context *ctx, const char *text, size_t length,
                                     unsigned flags, pac_pattern **pattern);

/** @brief Copy a pattern. */
PAC_API pac_status pac_pattern_copy(pac_context *ctx, const pac_pattern *pattern,
                                    pac_pattern **copy);

/** @brief Release a pattern. */
PAC_API void pac_pattern_free(pac_pattern *pattern);

/**
 * @brief Append the pattern's text to @p texts.
 *
 * It is valid UTF-8 with no control characters, and pac_pattern_parse() reads it back.
 */
PAC_API pac_status pac_pattern_print(pac_context *ctx, const pac_pattern *pattern,
                                     pac_strings *texts);

/** @brief The number of distinct variables. */
PAC_API size_t pac_pattern_variables(const pac_pattern *pattern);

/** @brief The name of @p variable as a C string: empty if it has none, and NULL past the last. */
PAC_API const char *pac_pattern_name(const pac_pattern *pattern, size_t variable);

/**
 * @brief Append to @p lines the line that @p values make of the pattern.
 *
 * @p values holds one string for each variable, in order.
 *
 * @retval PAC_ERR_ARG The number of values is wrong, or one is empty and the pattern forbids that.
 */
PAC_API pac_status pac_pattern_substitute(pac_context *ctx, const pac_pattern *pattern,
                                          const pac_strings *values, pac_strings *lines);

/**
 * @brief Make the subpattern in which some variables have become constants.
 *
 * Variable @p variables[i] takes string i of @p values. The others keep their names and their
 * order, and are numbered afresh.
 *
 * @retval PAC_ERR_ARG A variable is out of range or given twice, or its value is empty and the
 *                     pattern forbids that.
 */
PAC_API pac_status pac_pattern_bind(pac_context *ctx, const pac_pattern *pattern,
                                    const size_t *variables, const pac_strings *values,
                                    pac_pattern **subpattern);

/**
 * The result of the last match, and working memory for the next. Each thread needs its own.
 *
 * It grows to suit the patterns and lines that it meets, after which matching allocates nothing.
 */
typedef struct pac_match pac_match;

/** @brief Make a match handle, which serves any pattern, set or model. */
PAC_API pac_status pac_match_new(pac_context *ctx, pac_match **match);

/** @brief Release a match handle. */
PAC_API void pac_match_free(pac_match *match);

/** @brief The pattern that matched in the last call, or NULL if none did. */
PAC_API const pac_pattern *pac_match_pattern(const pac_match *match);

/** @brief That pattern's place in its set or model, 0 for a lone pattern, or SIZE_MAX if none. */
PAC_API size_t pac_match_index(const pac_match *match);

/**
 * @brief The value of @p variable in the last match, or NULL if there is no such value.
 *
 * It points into the line, with no NUL after it. The value of a variable whose first use is under
 * a symbol map lies in the handle instead.
 */
PAC_API const char *pac_match_value(const pac_match *match, size_t variable, size_t *length);

/**
 * @brief Decide whether a whole line is in the pattern's language, and find the values.
 *
 * Takes time linear in the line and the pattern if no variable repeats. With repeats the problem is
 * NP-complete (Angluin, 1980), so the search has a work limit: by default, about a second.
 *
 * @param ctx     The context.
 * @param pattern The pattern.
 * @param text    The line.
 * @param length  Its length.
 * @param match   Receives the values, or is emptied. With NULL, the call may allocate.
 * @retval PAC_NO      It does not match.
 * @retval PAC_GAVE_UP The work limit came first.
 */
PAC_API pac_status pac_pattern_match(pac_context *ctx, const pac_pattern *pattern, const char *text,
                                     size_t length, pac_match *match);

/** Many patterns, compiled for matching. */
typedef struct pac_pattern_set pac_pattern_set;

/**
 * @brief Compile @p count patterns, in time about linear in their size.
 *
 * The set keeps to the kernel of @p ctx.
 */
PAC_API pac_status pac_pattern_set_new(pac_context *ctx, pac_pattern *const *patterns, size_t count,
                                       pac_pattern_set **set);

/** @brief Release a set. */
PAC_API void pac_pattern_set_free(pac_pattern_set *set);

/** @brief The number of patterns. */
PAC_API size_t pac_pattern_set_count(const pac_pattern_set *set);

/** @brief Pattern @p index, in the order given, or NULL past the end. */
PAC_API const pac_pattern *pac_pattern_set_get(const pac_pattern_set *set, size_t index);

/**
 * @brief Find the most specific pattern that matches a line, as pac_pattern_match() does for one.
 *
 * That is the one with most constant bytes; then fewest variables; then most uses of them; then the
 * first given. So a pattern with no variables beats every other. An index leads to the few patterns
 * that can match, so the time hardly grows with their number unless they share most words.
 *
 * @retval PAC_NO      None matches.
 * @retval PAC_GAVE_UP The work limit came first, on a pattern that would have been the answer.
 */
PAC_API pac_status pac_pattern_set_match(pac_context *ctx, const pac_pattern_set *set,
                                         const char *text, size_t length, pac_match *match);

PAC_END_DECLS

#endif
