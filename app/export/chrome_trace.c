#include "app/export/chrome_trace.h"

#include <inttypes.h>

#include "app/report/json.h"

static void write_time(FILE *out, const char *key, uint64_t time_ps)
{
    fprintf(out, ",\"%s\":%" PRIu64 ".%03" PRIu64, key, time_ps / PS_PER_US,
            time_ps / PS_PER_NS % 1000);
}

static void write_place(FILE *out, Track track, uint64_t time_ps)
{
    fprintf(out, ",\"pid\":%u,\"tid\":%u", track.group, track.group * TRACKS_A_GROUP + track.index);
    write_time(out, "ts", time_ps);
}

/* All but ASCII is escaped, so no control character reaches a terminal as it is. */
bool chrome_text(FILE *out, const char *text)
{
    json_t *string = json_from_any_text(text);
    const bool written =
        string &&
        (json_dumpf(string, out, JSON_ENCODE_ANY | JSON_ENSURE_ASCII) == 0 || ferror(out));
    json_decref(string);
    return written;
}

FILE *chrome_event(FILE *out, char phase, const char *name, Track track, uint64_t time_ps)
{
    fprintf(out, ",\n{\"ph\":\"%c\",\"name\":\"%s\"", phase, name);
    write_place(out, track, time_ps);
    return out;
}

/* Both ends are rounded alike, so that slices that touch do not overlap. */
FILE *chrome_slice(FILE *out, const char *name, Track track, uint64_t begin_ps, uint64_t end_ps)
{
    chrome_event(out, 'X', name, track, begin_ps);
    write_time(out, "dur", (end_ps / PS_PER_NS - MIN(begin_ps, end_ps) / PS_PER_NS) * PS_PER_NS);
    return out;
}

bool chrome_mark(FILE *out, const char *text, Track track, uint64_t time_ps)
{
    fputs(",\n{\"ph\":\"i\",\"s\":\"t\",\"name\":", out);
    const bool written = chrome_text(out, text);
    write_place(out, track, time_ps);
    fputs("}", out);
    return written;
}

bool chrome_name(FILE *out, const char *what, Track track, const char *name)
{
    fputs(",\"args\":{\"name\":", chrome_event(out, 'M', what, track, 0));
    const bool written = chrome_text(out, name);
    fputs("}}", out);
    return written;
}

bool chrome_name_group(FILE *out, uint32_t group, const char *name, const char *const *tracks,
                       uint32_t count)
{
    bool written = chrome_name(out, "process_name", (Track){group, 0}, name);
    for (uint32_t i = 0; i < count; i++) {
        written &= !tracks[i] || chrome_name(out, "thread_name", (Track){group, i}, tracks[i]);
    }
    return written;
}
