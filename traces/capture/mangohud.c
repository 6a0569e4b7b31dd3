#include "traces/capture/mangohud.h"

#include <math.h>
#include <stdlib.h>

#include "traces/capture/row.h"

/* fps times the frame time is near 1,000 for milliseconds. Early versions wrote microseconds. */
#define MICROSECOND_PRODUCT 3e4
#define SAME_FRAME_TIME 0.1
#define SAME_TOTAL_TIME 0.05

bool mangohud_read_row(MangoHud *log, Cells *cells, Entry *entry, Error *error)
{
    *entry = entry_blank(cells->line);
    entry->stamp = (double)cells->line;
    if (!cells_require(cells, COLUMN_ELAPSED, error) ||
        !cells_stamp(cells, COLUMN_ELAPSED, &entry->stamp, error) ||
        !cells_duration(cells, COLUMN_FRAME_TIME, false, &entry->interval_ns, error)) {
        return false;
    }
    double fps = 0;
    const bool has_frame_time = header_has(&cells->header, COLUMN_FRAME_TIME);
    if (!has_frame_time) {
        if (!cells_number(cells, COLUMN_FPS, &fps, error)) {
            return false;
        }
        entry->interval_ns = fps * MAX_SPAN_MS >= 1000 ? llround((double)NS_PER_S / fps) : 0;
    } else if (text_to_loose_number(cells_text(cells, COLUMN_FPS), &fps)) {
        log->microsecond_count +=
            fps * (double)entry->interval_ns / (double)NS_PER_MS > MICROSECOND_PRODUCT;
    }
    log->row_count++;
    log->lacks_elapsed |= !header_has(&cells->header, COLUMN_ELAPSED);
    return true;
}

bool mangohud_time_stalls(const Stream *stream)
{
    for (size_t i = 1; i < stream->entry_count; i++) {
        if (stream->entries[i].stamp == stream->entries[i - 1].stamp) {
            return true;
        }
    }
    return false;
}

static double span_ns(const Stream *stream)
{
    return stream->entries[stream->entry_count - 1].stamp - stream->entries[0].stamp;
}

/* The first row's frame time is left out, because it ends at that row. */
static double total_frame_time_ns(const Stream *stream)
{
    double total_ns = 0;
    for (size_t i = 1; i < stream->entry_count; i++) {
        total_ns += (double)stream->entries[i].interval_ns;
    }
    return total_ns;
}

/* Read as nanoseconds, the rows would be under a millisecond and a twentieth of a frame apart. */
static bool elapsed_is_in_microseconds(const Stream *stream)
{
    return span_ns(stream) < (double)(stream->entry_count - 1) * (double)NS_PER_MS &&
           20 * span_ns(stream) < total_frame_time_ns(stream);
}

static void correct_units(const MangoHud *log, Stream *stream)
{
    Entry *entries = stream->entries;
    for (size_t i = 0; i < stream->entry_count; i++) {
        entries[i].interval_ns /= 2 * log->microsecond_count > log->row_count ? 1000 : 1;
        if (log->lacks_elapsed) {
            entries[i].stamp = (i ? entries[i - 1].stamp : 0) + (double)entries[i].interval_ns;
        }
    }
    if (elapsed_is_in_microseconds(stream)) {
        for (size_t i = 0; i < stream->entry_count; i++) {
            entries[i].stamp *= 1000;
        }
    }
}

static bool has_every_frame(const Stream *stream)
{
    size_t agreeing_count = 0;
    for (size_t i = 1; i < stream->entry_count; i++) {
        const Entry *entry = &stream->entries[i];
        const double step_ns = entry->stamp - entry[-1].stamp;
        agreeing_count += fabs(step_ns - (double)entry->interval_ns) <= SAME_FRAME_TIME * step_ns;
    }
    return 2 * agreeing_count >= stream->entry_count ||
           fabs(total_frame_time_ns(stream) - span_ns(stream)) <= SAME_TOTAL_TIME * span_ns(stream);
}

/* How many frames there were since the sample before, with the fraction. */
static double frames_until(const Entry *sample)
{
    return sample->interval_ns ? (sample->stamp - sample[-1].stamp) / (double)sample->interval_ns
                               : 0;
}

static bool fill_in(Stream *stream, Error *error)
{
    double total = 0;
    for (size_t i = 1; i < stream->entry_count; i++) {
        total += frames_until(&stream->entries[i]);
    }
    if (!(total < CAPTURE_MAX_FILLED_FRAMES)) {
        return FAIL(error, "the samples stand for more than %d frames; split the log",
                    CAPTURE_MAX_FILLED_FRAMES);
    }
    const size_t count = (size_t)total + 1;
    Entry *frames = calloc(count, sizeof *frames);
    if (!frames) {
        return FAIL_NO_MEMORY(error);
    }
    frames[0] = stream->entries[0];
    size_t made = 1;
    double passed = 0;
    for (size_t i = 1; i < stream->entry_count; i++) {
        const Entry *sample = &stream->entries[i];
        passed += frames_until(sample);
        for (; made < count && (double)made <= passed; made++) {
            frames[made] = *sample;
            frames[made].stamp -= (passed - (double)made) * (double)sample->interval_ns;
        }
    }
    free(stream->entries);
    stream->entries = frames;
    stream->entry_count = stream->entry_capacity = made;
    return true;
}

bool mangohud_make_frames(const MangoHud *log, Stream *stream, bool *is_sampled, Error *error)
{
    correct_units(log, stream);
    *is_sampled = !has_every_frame(stream);
    return !*is_sampled || fill_in(stream, error);
}
