#include "traces/capture/generated.h"

#include <math.h>

static void borrow(Entry *entry, const Entry *rendered, double unit_ns)
{
    const Entry own = *entry;
    const int64_t present_after_ns = llround((rendered->stamp - own.stamp) * unit_ns) +
                                     (rendered->stamp_is_start ? rendered->cpu_busy_ns : 0);
    *entry = *rendered;
    entry->line = own.line;
    entry->is_generated = entry->borrows_present = true;
    entry->in_present_ns = entry->gpu_busy_ns = 0;
    entry->fate = own.fate;
    entry->until_displayed_ns =
        own.until_displayed_ns != UNKNOWN_NS && own.until_displayed_ns >= present_after_ns
            ? own.until_displayed_ns - present_after_ns
            : UNKNOWN_NS;
}

/* Returns the rendered entry that a generated one shares its stamp with, or else the next, or NULL.
 */
static const Entry *source_of(const Entry *entry, const Entry *before, const Entry *after)
{
    return before && before->stamp == entry->stamp ? before : after;
}

/* Among rows with one stamp, the rendered one is sorted first. */
static void mark_repeats(Stream *stream)
{
    const Entry *rendered = NULL;
    for (Entry *entry = stream->entries; entry < stream->entries + stream->entry_count; entry++) {
        const bool shares_stamp = rendered && rendered->stamp == entry->stamp;
        entry->is_generated |= shares_stamp && entry->may_be_repeat;
        entry->borrows_present |= entry->is_generated && (shares_stamp || entry->stamp_is_start);
        rendered = entry->is_generated ? rendered : entry;
    }
}

void generated_complete(Stream *stream, double unit_ns)
{
    Entry *const end = stream->entries + stream->entry_count;
    const Entry *before = NULL;
    const Entry *after = stream->entries;
    size_t kept = 0;
    mark_repeats(stream);
    for (Entry *entry = stream->entries; entry < end; entry++) {
        while (after < end && (after <= entry || after->is_generated)) {
            after++;
        }
        const Entry *source = source_of(entry, before, after < end ? after : NULL);
        if (entry->borrows_present && source) {
            borrow(entry, source, unit_ns);
        }
        if (!entry->is_generated || source) {
            stream->entries[kept] = *entry;
            before = entry->is_generated ? before : &stream->entries[kept];
            kept++;
        }
    }
    stream->entry_count = kept;
}

void generated_group(CaptureStream *stream)
{
    CaptureFrame *const end = stream->frames + stream->frame_count;
    for (CaptureFrame *first = stream->frames, *last = first; first < end; first = ++last) {
        while (last->is_generated && last + 1 < end &&
               last + 1 - first < CAPTURE_MAX_GROUP_FRAMES) {
            last++;
        }
        last->is_generated = false;
        for (CaptureFrame *frame = first; frame <= last; frame++) {
            frame->group_frames = (uint8_t)(last + 1 - first);
            first->gpu_busy_ps += frame > first ? frame->gpu_busy_ps : 0;
            frame->gpu_busy_ps = frame > first ? 0 : frame->gpu_busy_ps;
        }
        stream->generated_count += (size_t)(last - first);
    }
}
