/**
 * @file
 * @brief Sources of input, model files, and views of a model.
 */
#ifndef PACLEARN_FORMAT_H
#define PACLEARN_FORMAT_H

#include <stdio.h>

#include <paclearn/base.h>
#include <paclearn/model.h>

PAC_BEGIN_DECLS

/**
 * Buffered input with a name and a line number, for messages.
 *
 * It skips a UTF-8 byte-order mark, and refuses UTF-16 and UTF-32 that start with theirs. A call
 * that fails may have consumed input.
 */
typedef struct pac_source pac_source;

/** The longest line that a source hands out, in bytes. */
#define PAC_MAX_LINE_LENGTH ((size_t)1 << 26)

/**
 * Puts up to @p capacity bytes in @p buffer and their number in @p length, which is 0 only at the
 * end. Returns NULL, or on failure a phrase that names the cause.
 */
typedef const char *(*pac_read_fn)(void *data, char *buffer, size_t capacity, size_t *length);

/** @brief Make a source that calls @p read, and goes by @p name in messages. */
PAC_API pac_status pac_source_new(pac_context *ctx, const char *name, pac_read_fn read, void *data,
                                  pac_source **source);

/** @brief Make a source over @p bytes, which are not copied and must outlast it. */
PAC_API pac_status pac_source_new_memory(pac_context *ctx, const char *name, const char *bytes,
                                         size_t length, pac_source **source);

/**
 * @brief Make a source that reads the file at @p path as it is, without decompressing it.
 * @retval PAC_ERR_IO It cannot be opened.
 */
PAC_API pac_status pac_source_open(pac_context *ctx, const char *path, pac_source **source);

/** @brief Release a source, closing the file if pac_source_open() made it. */
PAC_API void pac_source_free(pac_source *source);

/** @brief The source's name, escaped as pac_text_write() does it. */
PAC_API const char *pac_source_name(const pac_source *source);

/** @brief The number of lines that the source has handed out. */
PAC_API size_t pac_source_line_number(const pac_source *source);

/**
 * @brief Take the next line, without its LF or CRLF. The last line needs neither.
 *
 * The bytes last until the next call on @p source, and no NUL follows them.
 *
 * @retval PAC_NO        The input has ended.
 * @retval PAC_ERR_INPUT The input is UTF-16 or UTF-32, or its lines end with CR alone.
 * @retval PAC_ERR_LIMIT The line is longer than #PAC_MAX_LINE_LENGTH.
 * @retval PAC_ERR_IO    Reading failed.
 */
PAC_API pac_status pac_source_line(pac_context *ctx, pac_source *source, const char **line,
                                   size_t *length);

/**
 * @brief Take from 1 to @p capacity lines at once, which is quicker than one at a time.
 *
 * @p lines and @p lengths have room for @p capacity items, and @p count receives how many were
 * taken. It reads no further than the first line needs. Otherwise it is as pac_source_line().
 */
PAC_API pac_status pac_source_lines(pac_context *ctx, pac_source *source, size_t capacity,
                                    const char **lines, size_t *lengths, size_t *count);

/**
 * @brief Look at the bytes that come next without taking them.
 *
 * There are at least @p wanted of them unless the input ends first, and may be more. They last
 * until the next call on @p source. Fails as pac_source_line() does, but never with #PAC_NO.
 */
PAC_API pac_status pac_source_peek(pac_context *ctx, pac_source *source, size_t wanted,
                                   const char **bytes, size_t *length);

/**
 * @brief Take the next @p capacity bytes, or all that remain; @p length receives how many.
 *
 * Fails as pac_source_line() does, but never with #PAC_NO.
 */
PAC_API pac_status pac_source_read(pac_context *ctx, pac_source *source, char *buffer,
                                   size_t capacity, size_t *length);

/**
 * @brief Write text so that it is safe on a terminal and can be read back without doubt.
 *
 * Backslashes, control characters, and bytes that are not UTF-8 become C escapes. A failed write
 * shows in ferror().
 */
PAC_API void pac_text_write(const char *text, size_t length, FILE *stream);

/** The version of the model file format that this library writes. It reads all up to this one. */
#define PAC_MODEL_FORMAT 1

/**
 * @brief Save a model at @p path, replacing any file there only with a whole new one.
 * @retval PAC_ERR_IO It could not be written; the old file is as it was.
 */
PAC_API pac_status pac_model_save(pac_context *ctx, const pac_model *model, const char *path);

/** @brief Load the model at @p path. Fails as pac_source_open() and pac_model_read() do. */
PAC_API pac_status pac_model_load(pac_context *ctx, const char *path, pac_model **model);

/**
 * @brief Write a model file to @p stream, and flush it.
 * @retval PAC_ERR_IO A write failed.
 */
PAC_API pac_status pac_model_write(pac_context *ctx, const pac_model *model, FILE *stream);

/**
 * @brief Read a model file, in time linear in its size.
 * @retval PAC_ERR_INPUT       It is not a model, is malformed, or is cut short.
 * @retval PAC_ERR_UNSUPPORTED It is in a newer format.
 */
PAC_API pac_status pac_model_read(pac_context *ctx, pac_source *source, pac_model **model);

/** A way to show a model. */
typedef enum pac_view {
    PAC_VIEW_TEXT = 0,    /**< The whole rule and its evidence, for a person. */
    PAC_VIEW_SUMMARY = 1, /**< A few lines on what was learned and how far to trust it. */
    PAC_VIEW_DOT = 2,     /**< A Graphviz drawing. */
    PAC_VIEW_C = 3,       /**< A self-contained C function. */
    PAC_VIEW_REGEX = 4    /**< PCRE2 expressions. */
} pac_view;

/**
 * @brief Write a view of a model to @p stream, and flush it.
 * @retval PAC_ERR_UNSUPPORTED This kind of model has no such view.
 * @retval PAC_ERR_IO          A write failed.
 */
PAC_API pac_status pac_model_show(pac_context *ctx, const pac_model *model, pac_view view,
                                  FILE *stream);

PAC_END_DECLS

#endif
