/* A set of ordinary files by device and inode, so that two names or links for one file match. */
#ifndef SIM_UTIL_FILE_SET_H
#define SIM_UTIL_FILE_SET_H

#include <sys/types.h>

#include "sim/util/base.h"

typedef struct FileId {
    dev_t device;
    ino_t inode;
} FileId;

/* It starts as all zeros. */
typedef struct FileSet {
    FileId *ids;
    size_t count, capacity;
} FileSet;

/*
 * "-" is stdin. Anything but an ordinary file is ignored. It returns false if the host is out of
 * memory.
 */
bool file_set_add(FileSet *set, const char *path);
bool file_set_has(const FileSet *set, const char *path);
void file_set_free(FileSet *set);

#endif
