#include "workloads/scenario/named_files.h"

#include <limits.h>
#include <stdlib.h>
#include <string.h>

#include "board/machine_files.h"
#include "traces/language/blob.h"

typedef struct Collector {
    const char *directory;
    const char *const *allowed;
    FileSet *files;
} Collector;

static bool names_a_file(const Line *line, const Word *word)
{
    if (strcmp(line->verb->name, "machine") == 0) {
        return !machine_is_built_in(word->value);
    }
    return word_is_named(word, "edid") ||
           (word_is_named(word, "png") && !blob_is_inline(word->value));
}

/* `path` is absolute, and has no links. */
static bool lies_under(const char *path, const char *folder)
{
    char root[PATH_MAX];
    if (!realpath(*folder ? folder : ".", root)) {
        return false;
    }
    const size_t length = strcmp(root, "/") == 0 ? 0 : strlen(root);
    return strncmp(path, root, length) == 0 && (path[length] == '/' || path[length] == '\0');
}

/* A file that is not there is left for its reader to complain of. */
static bool collect(const Collector *collector, const char *name, Error *error)
{
    char joined[PATH_MAX];
    char path[PATH_MAX];
    if (!path_beside(collector->directory, name, joined, sizeof joined, error) ||
        !realpath(joined, path)) {
        return true;
    }
    bool is_allowed = lies_under(path, collector->directory);
    for (const char *const *folder = collector->allowed; folder && *folder; folder++) {
        is_allowed |= lies_under(path, *folder);
    }
    if (!is_allowed) {
        return FAIL(error,
                    "%.200s is outside the scenario's folder; move it there or, if you trust the "
                    "scenario, give its folder with --allow-files",
                    name);
    }
    return file_set_add(collector->files, path) || FAIL_NO_MEMORY(error);
}

static bool collect_line(const Collector *collector, const Line *line, Diagnostic *diagnostic)
{
    Words words;
    bool valid = words_split(&words, line->text, diagnostic);
    for (const Word *word = words.items + 1; valid && word < words.items + words.count; word++) {
        diagnostic->offset_bytes = word->value_start_bytes;
        valid = !names_a_file(line, word) || collect(collector, word->value, &diagnostic->error);
    }
    words_free(&words);
    return valid;
}

bool named_files_collect(const Listing *listing, const char *directory, const char *const *allowed,
                         FileSet *files, Error *error)
{
    const Collector collector = {directory, allowed, files};
    Diagnostic diagnostic;
    for (uint32_t i = 0; directory && i < listing->count; i++) {
        if (!collect_line(&collector, &listing->lines[i], &diagnostic)) {
            return listing_fail(listing, &listing->lines[i], &diagnostic, error);
        }
    }
    return true;
}
