#include "text_output.h"

#include <string.h>
#include <unistd.h>

#include "line_input.h"
#include "options.h"

enum {
    SHORT_TEXT = 12, /* quicker a byte at a time than through fwrite() */
    LINES_PER_CHECK = 1024,
    BATCH_SIZE = 4096
};

void cli_print_text(const char *text, size_t length, bool escaped, char end)
{
    if (escaped)
        pac_text_write(text, length, stdout);
    else if (length > SHORT_TEXT)
        fwrite(text, 1, length, stdout);
    else
        for (size_t i = 0; i < length; i++)
            putchar_unlocked(text[i]);
    putchar_unlocked(end);
}

static json_t *json_pattern(cli_call *call, const pac_pattern *pattern)
{
    pac_strings *texts = NULL;
    json_t *text = NULL;
    if (pac_strings_new(call->ctx, &texts) == PAC_OK &&
        pac_pattern_print(call->ctx, pattern, texts) == PAC_OK)
        text = json_string(pac_strings_get(texts, 0, NULL));
    pac_strings_free(texts);
    return text;
}

pac_status cli_print_match(cli_call *call, json_t *object, const pac_match *match)
{
    const pac_pattern *pattern = pac_match_pattern(match);
    json_t *bindings = json_object();
    json_t *values = json_array();
    int failed = 0;
    for (size_t i = 0; i < pac_pattern_variables(pattern); i++) {
        size_t length = 0;
        const char *bytes = pac_match_value(match, i, &length);
        json_t *value = cli_json_text(bytes, length);
        if (*pac_pattern_name(pattern, i))
            failed |= json_object_set(bindings, pac_pattern_name(pattern, i), value);
        failed |= json_array_append_new(values, value);
    }
    failed |=
        json_object_set_new(object, "pattern", pattern ? json_pattern(call, pattern) : json_null());
    failed |= json_object_set_new(object, "bindings", bindings);
    failed |= json_object_set_new(object, "values", values);
    if (failed)
        json_decref(object);
    return cli_json_print(call, failed ? NULL : object);
}

static bool has_byte(const char *text, size_t length, char byte)
{
    return memchr(text, byte, length);
}

static bool breaks_a_line(const char *text, size_t length)
{
    return has_byte(text, length, '\n') || (length && text[length - 1] == '\r');
}

typedef struct predictor {
    const pac_model *model;
    pac_match *match;
    bool json;
    bool escapes; /* labels would not all be safe, or fit one to a line, as they are */
    size_t count;
} predictor;

static bool labels_break_lines(const pac_model *model)
{
    size_t length = 0;
    const char *label = NULL;
    for (size_t i = 0; (label = pac_model_pattern_label(model, i, &length)); i++)
        if (breaks_a_line(label, length))
            return true;
    return false;
}

/* PAC_NO after a failed write, which main() reports. */
static pac_status predict_line(cli_call *call, void *data, const char *text, size_t length)
{
    predictor *p = data;
    const char *label = NULL;
    size_t size = 0;
    const pac_status status =
        pac_model_predict_text(call->ctx, p->model, text, length, p->match, &label, &size);
    if (status != PAC_OK && status != PAC_NO)
        return status;
    if (p->json) {
        json_t *answer = label ? cli_json_text(label, size) : json_null();
        CLI_TRY(cli_print_match(call, json_pack("{s:o}", "label", answer), p->match));
    } else if (!label) {
        cli_print_text("?", 1, false, '\n');
    } else if (size == 1 && *label == '?') {
        puts("\\x3f");
    } else {
        cli_print_text(label, size, p->escapes, '\n');
    }
    return ++p->count % LINES_PER_CHECK == 0 && ferror(stdout) ? PAC_NO : PAC_OK;
}

pac_status cli_predict_text(cli_call *call, const pac_model *model, const char *path)
{
    predictor p = {model, .json = cli_has(call, "json")};
    p.escapes = isatty(STDOUT_FILENO) || labels_break_lines(model);
    CLI_TRY(pac_match_new(call->ctx, &p.match));
    const pac_status status = cli_stream_lines(call, path, predict_line, &p);
    pac_match_free(p.match);
    return status;
}

static pac_status print_examples(cli_call *call, const pac_examples *examples)
{
    const bool json = cli_has(call, "json");
    const bool terminal = isatty(STDOUT_FILENO);
    const bool labelled = pac_examples_get_kind(examples) == PAC_EXAMPLES_LABELLED;
    for (size_t i = 0; i < pac_examples_count(examples); i++) {
        size_t length = 0;
        size_t size = 0;
        const char *text = pac_examples_text(examples, i, &length);
        const char *label = pac_examples_label(examples, i, &size);
        if (json) {
            CLI_TRY(cli_json_print(call, json_pack("{s:o*, s:o}", "label",
                                                   labelled ? cli_json_text(label, size) : NULL,
                                                   "text", cli_json_text(text, length))));
            continue;
        }
        if (breaks_a_line(text, length) || has_byte(label, size, '\n') ||
            has_byte(label, size, '\t'))
            return CLI_FAIL(call, PAC_ERR_UNSUPPORTED,
                            "the example %s or its label does not fit in a plain line; use --json",
                            cli_quote_bytes(text, length).text);
        if (labelled)
            cli_print_text(label, size, terminal, '\t');
        cli_print_text(text, length, terminal, '\n');
    }
    return PAC_OK;
}

pac_status cli_sample_text(cli_call *call, const pac_model *model, size_t count, pac_random *random)
{
    while (count && !ferror(stdout)) {
        const size_t batch = count < BATCH_SIZE ? count : BATCH_SIZE;
        pac_examples *examples = NULL;
        CLI_TRY(pac_model_sample(call->ctx, model, batch, random, &examples));
        const pac_status status = print_examples(call, examples);
        pac_examples_free(examples);
        CLI_TRY(status);
        count -= batch;
    }
    return PAC_OK;
}
