#include "input.h"

#include <errno.h>
#include <fcntl.h>
#include <string.h>
#include <strings.h>
#include <sys/stat.h>
#include <unistd.h>

#include "options.h"

enum {
    GZIP_BUFFER_SIZE = 1 << 15 /* zlib skips its own buffer for reads of twice this or more */
};

static const char *read_gzip(void *data, char *buffer, size_t capacity, size_t *length)
{
    gzFile file = data;
    *length = gzfread(buffer, 1, capacity, file);
    /* A file that is cut short reads like a whole one, unless this is asked. */
    int error = Z_OK;
    gzerror(file, &error);
    switch (error) {
    case Z_OK:
        return NULL;
    case Z_ERRNO:
        return strerror(errno);
    case Z_MEM_ERROR:
        return "out of memory";
    case Z_BUF_ERROR:
        return "the gzip data is cut short";
    default:
        return "the gzip data is damaged";
    }
}

/* A model may replace an older model, but never the examples that it came from. */
static bool is_output(const cli_call *call, int descriptor)
{
    const char *path = cli_value(call, "output");
    struct stat in;
    struct stat out;
    return path && !fstat(descriptor, &in) && S_ISREG(in.st_mode) && !stat(path, &out) &&
           in.st_dev == out.st_dev && in.st_ino == out.st_ino;
}

static pac_status open_input(cli_call *call, const char *path, cli_input *input)
{
    static bool standard_input_taken;
    const bool standard = !strcmp(path, "-");
    if (standard && standard_input_taken)
        return CLI_FAIL(call, PAC_ERR_ARG, "only one file can come from standard input");
    standard_input_taken |= standard;
    *input = (cli_input){.path = path};
    const int descriptor = standard ? dup(STDIN_FILENO) : open(path, O_RDONLY);
    const int open_error = errno;
    input->descriptor = descriptor;
    input->file = descriptor < 0 ? NULL : gzdopen(descriptor, "rb");
    if (descriptor >= 0 && !input->file) {
        close(descriptor);
        return CLI_OUT_OF_MEMORY(call);
    }
    pac_status status = pac_source_new(call->ctx, standard ? "standard input" : path, read_gzip,
                                       input->file, &input->source);
    if (status == PAC_OK && descriptor < 0)
        status = CLI_FAIL(call, PAC_ERR_IO, "%s: %s", pac_source_name(input->source),
                          strerror(open_error));
    if (status == PAC_OK)
        gzbuffer(input->file, GZIP_BUFFER_SIZE);
    else
        cli_input_close(input);
    return status;
}

pac_status cli_input_open(cli_call *call, const char *path, cli_input *input)
{
    CLI_TRY(open_input(call, path, input));
    if (!is_output(call, input->descriptor))
        return PAC_OK;
    cli_set_message(call, "%s is also an input; save the model elsewhere",
                    cli_quote(cli_value(call, "output")).text);
    cli_input_close(input);
    return PAC_ERR_ARG;
}

void cli_input_close(cli_input *input)
{
    pac_source_free(input->source);
    if (input->file)
        gzclose(input->file);
    *input = (cli_input){0};
}

static bool ends_with(const char *path, size_t length, const char *extension)
{
    const size_t size = strlen(extension);
    return length > size && path[length - size - 1] == '.' &&
           !strncasecmp(path + length - size, extension, size);
}

bool cli_has_extension(const char *path, const char *extension)
{
    const size_t length = strlen(path);
    return ends_with(path, ends_with(path, length, "gz") ? length - 3 : length, extension);
}

pac_status cli_load_model(cli_call *call, const char *path, pac_model **model)
{
    cli_input input;
    CLI_TRY(open_input(call, path, &input));
    const pac_status status = pac_model_read(call->ctx, input.source, model);
    cli_input_close(&input);
    return status;
}
