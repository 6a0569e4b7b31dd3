#include "sim/util/file_start.h"

#include <stdio.h>
#include <sys/stat.h>

bool file_read_start(const char *path, void *start, size_t room_bytes, size_t *read_bytes)
{
    struct stat status;
    FILE *file = stat(path, &status) == 0 && S_ISREG(status.st_mode) ? fopen(path, "rb") : NULL;
    if (!file) {
        return false;
    }
    *read_bytes = fread(start, 1, room_bytes, file);
    fclose(file);
    return true;
}
