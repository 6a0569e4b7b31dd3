#include "traces/capture/streams.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "sim/util/array.h"

_Static_assert(STREAM_SLOT_COUNT >= 2 * CAPTURE_MAX_STREAMS, "the hash table stays half empty");

void stream_free(CaptureStream *stream)
{
    free(stream->application);
    free(stream->runtime);
    free(stream->frames);
    free(stream->outcomes);
}

void streams_free(Streams *streams)
{
    for (size_t i = 0; i < streams->count; i++) {
        stream_free(&streams->items[i].result);
        free(streams->items[i].entries);
    }
    free(streams->items);
}

bool name_is_unknown(const char *application)
{
    return !*application || strcmp(application, "<error>") == 0 ||
           strcmp(application, "<unknown>") == 0;
}

/* Fibonacci hashing, with a fold so that aligned addresses and process ids spread too. */
static uint64_t mix(uint64_t hash, uint64_t value)
{
    hash ^= value;
    return (hash ^ hash >> 32) * UINT64_C(0x9e3779b97f4a7c15);
}

static size_t first_slot(const StreamKey *key)
{
    uint64_t hash = mix(mix(0, key->swap_chain_address), key->process_id);
    for (const char *name = key->process_id ? "" : key->application; *name; name++) {
        hash = mix(hash, (unsigned char)*name);
    }
    return (size_t)(hash >> (64 - STREAM_SLOT_BITS));
}

static bool belongs_to(const StreamKey *key, const CaptureStream *stream)
{
    return key->process_id == stream->process_id &&
           key->swap_chain_address == stream->swap_chain_address &&
           (key->process_id || strcmp(key->application, stream->application) == 0);
}

static bool append_stream(Streams *streams, const StreamKey *key, Error *error)
{
    if (streams->count == CAPTURE_MAX_STREAMS) {
        return FAIL(error, "the capture has more than %d swap chains; record fewer processes",
                    CAPTURE_MAX_STREAMS);
    }
    Stream *items =
        array_reserve(streams->items, &streams->capacity, streams->count + 1, sizeof *items);
    if (!items) {
        return FAIL_NO_MEMORY(error);
    }
    streams->items = items;
    const CaptureStream result = {
        .application = strdup(key->application),
        .runtime = strdup(key->runtime),
        .process_id = key->process_id,
        .swap_chain_address = key->swap_chain_address,
        .frame_latency = key->frame_latency,
        .buffer_count = key->buffer_count,
        .fps_limit = key->fps_limit,
    };
    const StampRange empty = {INFINITY, -INFINITY};
    items[streams->count++] =
        (Stream){.result = result, .stamps = empty, .stamps_before_seam = empty};
    return (result.application && result.runtime) || FAIL_NO_MEMORY(error);
}

bool stream_learn_name(CaptureStream *stream, const char *application, Error *error)
{
    if (!name_is_unknown(stream->application) || name_is_unknown(application)) {
        return true;
    }
    free(stream->application);
    stream->application = strdup(application);
    return stream->application || FAIL_NO_MEMORY(error);
}

static Stream *find_or_append_stream(Streams *streams, const StreamKey *key, Error *error)
{
    size_t slot = first_slot(key);
    for (; streams->slots[slot]; slot = (slot + 1) % STREAM_SLOT_COUNT) {
        Stream *candidate = &streams->items[streams->slots[slot] - 1];
        if (belongs_to(key, &candidate->result)) {
            return stream_learn_name(&candidate->result, key->application, error) ? candidate
                                                                                  : NULL;
        }
    }
    if (!append_stream(streams, key, error)) {
        return NULL;
    }
    streams->slots[slot] = (uint16_t)streams->count;
    return &streams->items[streams->count - 1];
}

static bool admit_stamp(Stream *stream, size_t seam_count, double stamp, Error *error)
{
    if (stream->seam_count != seam_count) {
        stream->seam_count = seam_count;
        stream->stamps_before_seam = stream->stamps;
    }
    if (stamp >= stream->stamps_before_seam.first && stamp <= stream->stamps_before_seam.last) {
        return FAIL(error, "time starts again below a repeated header, so these look like two "
                           "recordings; give each its own file");
    }
    stream->stamps.first = MIN(stream->stamps.first, stamp);
    stream->stamps.last = MAX(stream->stamps.last, stamp);
    return true;
}

static bool append_entry(Streams *streams, Stream *stream, const Entry *entry, Error *error)
{
    if (streams->entry_count++ == CAPTURE_MAX_FRAMES) {
        return FAIL(error, "the capture has more than %d frames; split it", CAPTURE_MAX_FRAMES);
    }
    /* A generated frame with no time at all cannot be placed. */
    if (isnan(entry->stamp)) {
        return true;
    }
    if (!admit_stamp(stream, streams->seam_count, entry->stamp, error)) {
        return false;
    }
    Entry *entries = array_reserve(stream->entries, &stream->entry_capacity,
                                   stream->entry_count + 1, sizeof *entries);
    if (!entries) {
        return FAIL_NO_MEMORY(error);
    }
    stream->entries = entries;
    entries[stream->entry_count++] = *entry;
    streams->latest_stamp = entry->stamp;
    return true;
}

bool streams_add(Streams *streams, const StreamKey *key, const Entry *entry, Error *error)
{
    Stream *stream = find_or_append_stream(streams, key, error);
    return stream && append_entry(streams, stream, entry, error);
}

bool streams_add_next(Streams *streams, const StreamKey *key, Entry entry, Error *error)
{
    Stream *stream = find_or_append_stream(streams, key, error);
    if (!stream) {
        return false;
    }
    const Entry *before = stream->entry_count ? &stream->entries[stream->entry_count - 1] : NULL;
    entry.stamp =
        before ? before->stamp + (double)entries_apart_ns(before, &entry) : streams->latest_stamp;
    entry.is_generated |= entry.may_be_repeat && entry.interval_ns == 0;
    return append_entry(streams, stream, &entry, error);
}

void streams_mark_seam(Streams *streams)
{
    streams->seam_count++;
}

/*
 * Ties are broken on everything that the application did, so the order of rows cannot change a
 * result.
 */
static int compare_entries(const void *left, const void *right)
{
    const Entry *a = left;
    const Entry *b = right;
    int order = COMPARE(a->stamp, b->stamp);
    order = order ? order : COMPARE(a->is_generated, b->is_generated);
    order = order ? order : COMPARE(a->may_be_repeat, b->may_be_repeat);
    order = order ? order : COMPARE(a->until_gpu_done_ns, b->until_gpu_done_ns);
    order = order ? order : COMPARE(a->in_present_ns, b->in_present_ns);
    order = order ? order : COMPARE(a->gpu_busy_ns, b->gpu_busy_ns);
    order = order ? order : COMPARE(a->has_gpu_done, b->has_gpu_done);
    order = order ? order : COMPARE(a->mode, b->mode);
    order = order ? order : COMPARE(a->sync_interval, b->sync_interval);
    order = order ? order : COMPARE(a->allows_tearing, b->allows_tearing);
    return order ? order : COMPARE(a->line, b->line);
}

void streams_sort(Streams *streams)
{
    for (size_t i = 0; i < streams->count; i++) {
        const Stream *stream = &streams->items[i];
        for (size_t j = 1; j < stream->entry_count; j++) {
            if (compare_entries(&stream->entries[j - 1], &stream->entries[j]) > 0) {
                qsort(stream->entries, stream->entry_count, sizeof(Entry), compare_entries);
                break;
            }
        }
    }
}
