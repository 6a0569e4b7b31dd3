#include "app/outputs.h"

#include <dirent.h>
#include <errno.h>
#include <fcntl.h>
#include <fnmatch.h>
#include <libgen.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

#include "app/signals.h"
#include "board/machine_files.h"
#include "workloads/scenario/file.h"

static bool cannot_write(const OutputFile *file, Error *error)
{
    return FAIL(error, "%s: cannot write it: %s", file->name, strerror(errno));
}

/* An absolute path without links, for a file that need not exist yet. */
static bool resolve(const char *name, char path[PATH_MAX])
{
    if (realpath(name, path)) {
        return true;
    }
    const char *slash = strrchr(name, '/');
    const char *base = slash ? slash + 1 : name;
    char given[PATH_MAX];
    char directory[PATH_MAX];
    snprintf(given, sizeof given, "%s", name);
    if (errno != ENOENT || !*base || !realpath(dirname(given), directory)) {
        return false;
    }
    errno = ENAMETOOLONG;
    return snprintf(path, PATH_MAX, "%s/%s", directory, base) < PATH_MAX;
}

static bool open_temporary(OutputFile *file, const struct stat *existing)
{
    const mode_t mask = umask(0);
    umask(mask);
    char name[PATH_MAX];
    errno = ENAMETOOLONG;
    const int descriptor =
        snprintf(name, sizeof name, "%s.XXXXXX", file->path) < PATH_MAX ? mkstemp(name) : -1;
    if (descriptor < 0) {
        return false;
    }
    memcpy(file->temporary, name, sizeof name);
    fchmod(descriptor, existing ? existing->st_mode & 0777 : 0666 & ~mask);
    file->stream = fdopen(descriptor, "wb");
    if (!file->stream) {
        close(descriptor);
    }
    return file->stream != NULL;
}

static bool is_same_file(const struct stat *a, const struct stat *b)
{
    return a->st_dev == b->st_dev && a->st_ino == b->st_ino;
}

/*
 * Opens an output that is stdout, a pipe or a device, since those are written in place. It does
 * nothing for any other output.
 */
static bool open_in_place(Outputs *outputs, OutputFile *file, Error *error)
{
    struct stat status;
    struct stat standard;
    const bool exists = stat(file->name, &status) == 0;
    const bool names_stdout = exists && !S_ISCHR(status.st_mode) &&
                              fstat(STDOUT_FILENO, &standard) == 0 &&
                              is_same_file(&status, &standard);
    if (strcmp(file->name, "-") == 0 || names_stdout) {
        const bool taken = outputs->uses_stdout;
        outputs->uses_stdout = true;
        file->stream = stdout;
        return !taken || FAIL(error, "only one output can go to stdout; give the other a file");
    }
    if (!exists || S_ISREG(status.st_mode)) {
        return true;
    }
    const int descriptor = S_ISFIFO(status.st_mode) ? open(file->name, O_WRONLY | O_CLOEXEC) : -1;
    file->stream = descriptor >= 0 ? signals_open_pipe(descriptor) : fopen(file->name, "wb");
    return file->stream || cannot_write(file, error);
}

static bool open_beside(OutputFile *file, Error *error)
{
    struct stat status;
    const bool exists = stat(file->name, &status) == 0;
    return (resolve(file->name, file->path) && (!exists || access(file->path, W_OK) == 0) &&
            open_temporary(file, exists ? &status : NULL)) ||
           cannot_write(file, error);
}

static bool refuse_clash(const char *name, Error *error)
{
    return FAIL(error, "%s: this is already an input or another output; choose another name", name);
}

static bool list_inputs(const Options *options, FileSet *inputs)
{
    const SetupChange *change = &options->run.change;
    return (!options->operand || sample_find(options->operand) ||
            file_set_add(inputs, options->operand)) &&
           (!change->machine_name || machine_is_built_in(change->machine_name) ||
            file_set_add(inputs, change->machine_name)) &&
           (!change->measured_picture || file_set_add(inputs, change->measured_picture)) &&
           (!change->miniport_path || file_set_add(inputs, change->miniport_path)) &&
           (!change->monitor.edid_path || file_set_add(inputs, change->monitor.edid_path));
}

static bool protect_input(const FileSet *const inputs[2], const char *path, Error *error)
{
    return !(file_set_has(inputs[0], path) || (inputs[1] && file_set_has(inputs[1], path))) ||
           refuse_clash(path, error);
}

/* Refuses a --dump-frames folder in which an input has a name that a dumped frame could take. */
static bool protect_inputs_from_frame_dump(const FileSet *const inputs[2], const char *folder,
                                           Error *error)
{
    DIR *directory = folder ? opendir(folder) : NULL;
    bool is_safe = true;
    for (const struct dirent *entry; is_safe && directory && (entry = readdir(directory));) {
        char path[PATH_MAX];
        snprintf(path, sizeof path, "%s/%s", folder, entry->d_name);
        is_safe = fnmatch("*refresh[0-9]*.png", entry->d_name, 0) != 0 ||
                  protect_input(inputs, path, error);
    }
    if (directory) {
        closedir(directory);
    }
    return is_safe;
}

static bool protect_inputs(const Options *options, const FileSet *more_inputs, Error *error)
{
    FileSet named = {0};
    const FileSet *const inputs[] = {&named, more_inputs};
    bool is_safe = (list_inputs(options, &named) || FAIL_NO_MEMORY(error)) &&
                   protect_inputs_from_frame_dump(inputs, options->frames_directory, error);
    for (size_t i = 0; is_safe && i < OUTPUT_COUNT; i++) {
        const char *name = options->outputs[i];
        is_safe = !name || strcmp(name, "-") == 0 || protect_input(inputs, name, error);
    }
    file_set_free(&named);
    return is_safe;
}

static bool repeats_an_output(const Outputs *outputs, const OutputFile *file)
{
    bool repeats = false;
    for (const OutputFile *earlier = outputs->files; earlier < file; earlier++) {
        repeats |= *file->temporary && strcmp(earlier->path, file->path) == 0;
    }
    return repeats;
}

bool outputs_open(Outputs *outputs, const Options *options, const FileSet *more_inputs,
                  Error *error)
{
    *outputs = (Outputs){0};
    if (!protect_inputs(options, more_inputs, error)) {
        return false;
    }
    /* Opening a named pipe waits for its reader, so until then a signal must be free to kill. */
    for (size_t i = 0; i < OUTPUT_COUNT; i++) {
        outputs->files[i].name = options->outputs[i];
        if (options->outputs[i] && !open_in_place(outputs, &outputs->files[i], error)) {
            return false;
        }
    }
    signals_hold();
    for (OutputFile *file = outputs->files; file < outputs->files + OUTPUT_COUNT; file++) {
        if (file->name && !file->stream && !open_beside(file, error)) {
            return false;
        }
        if (repeats_an_output(outputs, file)) {
            return refuse_clash(file->name, error);
        }
    }
    return true;
}

static bool close_stream(OutputFile *file)
{
    FILE *stream = file->stream;
    file->stream = NULL;
    if (!stream) {
        return true;
    }
    const bool written = fflush(stream) == 0 && !ferror(stream);
    return (stream == stdout || fclose(stream) == 0) && written;
}

bool outputs_publish(Outputs *outputs, OutputKind kind, Error *error)
{
    OutputFile *file = &outputs->files[kind];
    if (*file->temporary && rename(file->temporary, file->path) != 0) {
        return cannot_write(file, error);
    }
    *file->temporary = '\0';
    return true;
}

bool outputs_commit(Outputs *outputs, Error *error)
{
    for (OutputFile *file = outputs->files; file < outputs->files + OUTPUT_COUNT; file++) {
        if (!close_stream(file)) {
            return cannot_write(file, error);
        }
    }
    bool published = true;
    for (OutputKind kind = 0; published && kind < OUTPUT_COUNT; kind++) {
        published = outputs_publish(outputs, kind, error);
    }
    return published;
}

static void discard(OutputFile *file)
{
    close_stream(file);
    if (*file->temporary) {
        remove(file->temporary);
    }
    *file->temporary = '\0';
}

void outputs_withdraw(Outputs *outputs, OutputKind kind, const Error *why)
{
    Error message = *why;
    error_prefix(&message, "%s was not written: ", outputs->files[kind].name);
    fprintf(stderr, "flipsim: warning: %s\n", message.text);
    discard(&outputs->files[kind]);
}

void outputs_discard(Outputs *outputs)
{
    for (OutputFile *file = outputs->files; file < outputs->files + OUTPUT_COUNT; file++) {
        discard(file);
    }
}
