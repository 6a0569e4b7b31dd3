#include "sim/util/file_set.h"

#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

#include "sim/util/array.h"

static bool identify(const char *path, FileId *id)
{
    struct stat status;
    if ((strcmp(path, "-") == 0 ? fstat(STDIN_FILENO, &status) : stat(path, &status)) != 0) {
        return false;
    }
    *id = (FileId){status.st_dev, status.st_ino};
    return S_ISREG(status.st_mode);
}

bool file_set_add(FileSet *set, const char *path)
{
    FileId id;
    if (!identify(path, &id)) {
        return true;
    }
    FileId *ids = array_reserve(set->ids, &set->capacity, set->count + 1, sizeof *ids);
    if (ids) {
        set->ids = ids;
        ids[set->count++] = id;
    }
    return ids != NULL;
}

bool file_set_has(const FileSet *set, const char *path)
{
    FileId id;
    bool found = false;
    const bool exists = identify(path, &id);
    for (size_t i = 0; exists && !found && i < set->count; i++) {
        found = set->ids[i].device == id.device && set->ids[i].inode == id.inode;
    }
    return found;
}

void file_set_free(FileSet *set)
{
    free(set->ids);
    *set = (FileSet){0};
}
