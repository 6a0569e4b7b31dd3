/* Ordinary files by identity, so that no other name or link hides that two are one. */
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

/* "-" is stdin. What is no ordinary file is left out. False if the host is out of memory. */
bool file_set_add(FileSet *set, const char *path);
bool file_set_has(const FileSet *set, const char *path);
void file_set_free(FileSet *set);

#endif
