/* Saving through a temporary file and rename(), so that a path never holds half a model. */
#include <errno.h>
#include <fcntl.h>
#include <stdlib.h>
#include <sys/stat.h>
#include <unistd.h>

#include "base/memory.h"
#include "format/source.h"

enum {
    TEMPORARY_NAME_SIZE = 64,
    NAME_ATTEMPTS = 1000
};

/* Closes the descriptor. */
static pac_status write_to(pac_context *ctx, const pac_model *model, const char *path,
                           int descriptor, bool durable)
{
    FILE *stream = fdopen(descriptor, "w");
    if (!stream) {
        const pac_status status = paci_fail_on_file(ctx, path);
        close(descriptor);
        return status;
    }
    pac_status status = pac_model_write(ctx, model, stream);
    if (status == PAC_ERR_IO || (status == PAC_OK && durable && fsync(descriptor)))
        status = paci_fail_on_file(ctx, path);
    if (fclose(stream) && status == PAC_OK)
        status = paci_fail_on_file(ctx, path);
    return status;
}

/* mkstemp() would ignore the umask, which a library cannot read without changing it. */
static int create_temporary(char *path, char *name, mode_t mode)
{
    for (int attempt = 0; attempt < NAME_ATTEMPTS; attempt++) {
        snprintf(name, TEMPORARY_NAME_SIZE, ".paclearn-%ld-%d.tmp", (long)getpid(), attempt);
        const int descriptor = open(path, O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, mode);
        if (descriptor >= 0 || errno != EEXIST)
            return descriptor;
    }
    return -1;
}

/* `old` describes the file at `path`, or is NULL if there is none. */
static pac_status replace(pac_context *ctx, const pac_model *model, const char *path,
                          const struct stat *old)
{
    const char *slash = strrchr(path, '/');
    const size_t folder_length = slash ? (size_t)(slash - path) + 1 : 0;
    char *temporary = paci_allocate(ctx, folder_length + TEMPORARY_NAME_SIZE, 1);
    if (!temporary)
        return PAC_ERR_NOMEM;
    memcpy(temporary, path, folder_length);
    const mode_t mode = old ? old->st_mode & 0777 : 0666;
    const int descriptor = create_temporary(temporary, temporary + folder_length, mode);
    pac_status status = descriptor < 0 ? paci_fail_on_file(ctx, path) : PAC_OK;
    if (descriptor >= 0) {
        /* This only undoes the umask, so a file system without modes may refuse it. */
        if (old)
            (void)fchmod(descriptor, mode);
        status = write_to(ctx, model, path, descriptor, true);
        if (status == PAC_OK && rename(temporary, path))
            status = paci_fail_on_file(ctx, path);
        if (status != PAC_OK)
            unlink(temporary);
    }
    paci_free(temporary);
    return status;
}

pac_status pac_model_save(pac_context *ctx, const pac_model *model, const char *path)
{
    if (!model || !path)
        return PACI_NULL_ARGUMENT(ctx);
    struct stat old;
    if (stat(path, &old))
        return errno == ENOENT ? replace(ctx, model, path, NULL) : paci_fail_on_file(ctx, path);
    if (!S_ISREG(old.st_mode)) {
        /* A device or a pipe is written to, never replaced. */
        const int descriptor = open(path, O_WRONLY | O_CLOEXEC);
        return descriptor < 0 ? paci_fail_on_file(ctx, path)
                              : write_to(ctx, model, path, descriptor, false);
    }
    /* A symbolic link stays a link, and a read-only file stays as it is. */
    char *target = access(path, W_OK) ? NULL : realpath(path, NULL);
    if (!target)
        return paci_fail_on_file(ctx, path);
    const pac_status status = replace(ctx, model, target, &old);
    free(target);
    return status;
}
