#include "sim/stream_table.h"

#include <stdlib.h>
#include <string.h>

void stream_table_init(StreamTable *table)
{
    *table = (StreamTable){0};
    list_init(&table->streams);
}

void stream_table_fini(StreamTable *table)
{
    while (!list_is_empty(&table->streams)) {
        free(LIST_POP(&table->streams, StreamInfo, link));
    }
}

StreamInfo *stream_table_add(StreamTable *table, const StreamInfo *stream)
{
    const size_t name_bytes = strlen(stream->application) + 1;
    const size_t runtime_bytes = strlen(stream->runtime) + 1;
    StreamInfo *copy = malloc(sizeof *copy + name_bytes + runtime_bytes);
    if (copy) {
        char *names = (char *)(copy + 1);
        *copy = *stream;
        copy->index = table->count++;
        copy->table = table;
        copy->application = memcpy(names, stream->application, name_bytes);
        copy->runtime = memcpy(names + name_bytes, stream->runtime, runtime_bytes);
        list_append(&table->streams, &copy->link);
    }
    return copy;
}
