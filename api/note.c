#include "api/note.h"

#include <inttypes.h>
#include <math.h>

#include "driver/d3d9/resource.h"
#include "traces/language/blob.h"
#include "traces/language/writing.h"

#define WRITE_PIECE_BYTES MIB

static TextBuffer *named(const Note *note, const char *name)
{
    text_buffer_print(&note->recording->line, " %s=", name);
    return &note->recording->line;
}

bool note_begin(Note *note, const char *call, FsHandle first)
{
    const Object *subject = object_find_any(first);
    ApiRecording *recording = subject ? subject->host->recording : NULL;
    if (recording) {
        *note = (Note){subject->host, recording, .subject = subject};
        recording->before.length_bytes = recording->line.length_bytes = 0;
        recording->recorder->is_in_call = true;
        text_buffer_print(&recording->line, "%s", call);
    }
    return recording != NULL;
}

static void write_line(Note *note)
{
    ApiRecording *recording = note->recording;
    recording->recorder->is_in_call = false;
    if (!note->is_void) {
        text_buffer_print(&recording->before, "%s\n", text_of(&recording->line));
        recording->before.failed |= recording->line.failed;
        recorder_add_text(recording->recorder, TRACK_MAIN, &recording->before);
    }
    note->is_written = true;
}

FsResult note_end(Note *note, FsResult result)
{
    if (note->is_written) {
        return result;
    }
    if (note->made && result >= 0) {
        note_handle(note, "as", *note->made);
    }
    if (result != FS_OK) {
        write_code(named(note, "expect"), result_choices, (uint32_t)result);
    }
    write_line(note);
    return result;
}

static void write_handle(const Note *note, TextBuffer *out, FsHandle handle)
{
    static const char *const kinds[] = {[OBJECT_MACHINE] = "machine",
                                        [OBJECT_WINDOW] = "window",
                                        [OBJECT_DIRECT3D] = "direct3d_",
                                        [OBJECT_DEVICE] = "device",
                                        [OBJECT_SWAP_CHAIN] = "chain",
                                        [OBJECT_RESOURCE] = "resource",
                                        [OBJECT_DC] = "dc"};
    const Object *object = object_find_any(handle);
    if (object && object->host == note->host && object->kind != OBJECT_MACHINE) {
        text_buffer_print(out, "%s%u", kinds[object->kind], handle_slot(handle));
    } else {
        text_buffer_print(out, handle ? "stale" : "none");
    }
}

void note_handle(Note *note, const char *name, FsHandle handle)
{
    const Object *object = object_find_any(handle);
    /* The machine's own references are its program's business. */
    note->is_void |= object == note->subject && object->kind == OBJECT_MACHINE;
    write_handle(note, named(note, name), handle);
}

void note_count(Note *note, const char *name, uint32_t count)
{
    text_buffer_print(named(note, name), "%u", count);
}

void note_integer(Note *note, const char *name, int32_t number)
{
    text_buffer_print(named(note, name), "%d", number);
}

void note_color(Note *note, const char *name, uint32_t color)
{
    text_buffer_print(named(note, name), "0x%08x", color);
}

void note_flag(Note *note, const char *name, bool flag)
{
    text_buffer_print(named(note, name), flag ? "on" : "off");
}

void note_float(Note *note, const char *name, float number)
{
    text_buffer_print(named(note, name), "%s",
                      isnan(number)   ? "nan"
                      : isinf(number) ? (number < 0 ? "-inf" : "inf")
                                      : text_from_number(number).text);
}

void note_format(Note *note, const char *name, FsFormat format)
{
    FsFormatInfo info;
    if (fs_format_info(format, &info) == FS_OK) {
        text_buffer_print(named(note, name), "%s", info.name);
    } else {
        note_count(note, name, format);
    }
}

void note_code(Note *note, const char *name, const Choice *choices, uint32_t code)
{
    write_code(named(note, name), choices, code);
}

void note_rect(Note *note, const char *name, const FsRect *rect)
{
    note->rect = rect;
    if (rect) {
        write_rect(named(note, name), rect_from(rect));
    }
}

void note_rects(Note *note, const char *name, const FsRect *rects)
{
    note->is_void |= note->rect_count > 0 && !rects;
    for (uint32_t i = 0; rects && i < note->rect_count; i++) {
        TextBuffer *line = i == 0 ? named(note, name) : &note->recording->line;
        text_buffer_print(line, "%s", i == 0 ? "" : ",");
        write_rect(line, rect_from(&rects[i]));
    }
}

void note_point(Note *note, const char *name, const FsPoint *point)
{
    if (point) {
        text_buffer_print(named(note, name), "%d,%d", point->x, point->y);
    }
}

void note_box(Note *note, const char *name, const FsBox *box)
{
    if (box) {
        text_buffer_print(named(note, name), "%u,%u,%u,%u,%u,%u", box->left, box->top, box->right,
                          box->bottom, box->front, box->back);
    }
}

void note_coverage(Note *note, const char *name, const uint32_t *coverage)
{
    const Rect rect = note->rect ? rect_from(note->rect) : (Rect){0};
    note->is_void |= !coverage || note->subject->kind != OBJECT_DC;
    if (!note->is_void && rect_fits_16_bits(rect) && !rect_is_empty(rect) &&
        MAX(rect_width(rect), rect_height(rect)) <= SURFACE_MAX_SIDE) {
        blob_write_deflated(named(note, name), coverage,
                            (size_t)4 * rect_width(rect) * rect_height(rect));
    }
}

void note_duration(Note *note, const char *name, uint64_t duration_ns)
{
    const uint64_t now_ns = sim_now_ps(note->host->sim) / PS_PER_NS;
    note->is_void |= now_ns > LATEST_PS / PS_PER_NS || duration_ns > LATEST_PS / PS_PER_NS - now_ns;
    text_buffer_print(named(note, name), "%" PRIu64, duration_ns);
    write_line(note);
}

void note_release(Note *note, const char *name, FsHandle handle)
{
    Error unused; /* whoever wants to know stops the recording first */
    note_handle(note, name, handle);
    if (note->subject->kind == OBJECT_MACHINE && note->subject->references == 1) {
        recording_stop(note->host, &unused);
        note->is_written = true;
    }
}

void note_unlock(Note *note, const char *name, FsHandle resource)
{
    const Resource *locked = resource_find(resource, 0, NULL);
    TextBuffer *before = &note->recording->before;
    note_handle(note, name, resource);
    if (!locked || locked->lock_count == 0) {
        return;
    }
    for (size_t at_bytes = locked->writable_from_bytes; at_bytes < locked->writable_to_bytes;
         at_bytes += WRITE_PIECE_BYTES) {
        text_buffer_print(before, "write ");
        write_handle(note, before, resource);
        text_buffer_print(before, " offset=%zu bytes=", at_bytes);
        blob_write_deflated(before, locked->mapped + at_bytes,
                            MIN(locked->writable_to_bytes - at_bytes, WRITE_PIECE_BYTES));
        text_buffer_print(before, "\n");
        note->recording->recorder->is_in_call = false;
        recorder_add_text(note->recording->recorder, TRACK_MAIN, before);
        before->length_bytes = 0;
    }
}

/* As many as the call itself will read. */
static uint32_t head_count_of(const Note *note)
{
    uint32_t adapters[MAX_HEADS];
    if (note->subject->kind == OBJECT_DEVICE) {
        return ((const D3dDevice *)note->subject)->head_count;
    }
    const Direct3D *direct3d =
        note->subject->kind == OBJECT_DIRECT3D ? (const Direct3D *)note->subject : NULL;
    if (!(note->behavior & FS_CREATE_ADAPTERGROUP_DEVICE) ||
        !direct3d_output(direct3d, note->adapter)) {
        return 1;
    }
    const uint32_t count = direct3d_group(direct3d, note->adapter, adapters);
    return adapters[0] == note->adapter ? count : 1;
}

static void note_one_head(Note *note, uint32_t head, const FsPresentParameters *given)
{
    text_buffer_print(&note->recording->line, "present-parameters head=%u", head);
    note_count(note, "width", given->back_buffer_width);
    note_count(note, "height", given->back_buffer_height);
    note_format(note, "format", given->back_buffer_format);
    note_count(note, "count", given->back_buffer_count);
    note_count(note, "samples", given->multi_sample_type);
    note_count(note, "quality", given->multi_sample_quality);
    note_code(note, "effect", swap_effect_choices, given->swap_effect);
    write_handle(note, named(note, "window"), given->device_window);
    note_flag(note, "windowed", given->windowed);
    note_flag(note, "auto-depth", given->enable_auto_depth_stencil);
    note_format(note, "depth-format", given->auto_depth_stencil_format);
    note_code(note, "flags", present_flag_choices, given->flags);
    note_count(note, "hz", given->full_screen_refresh_rate_hz);
    note_code(note, "interval", interval_choices, given->presentation_interval);
    text_buffer_print(&note->recording->line, "\n");
}

static void swap_texts(ApiRecording *recording)
{
    const TextBuffer line = recording->line;
    recording->line = recording->before;
    recording->before = line;
}

void note_parameters(Note *note, const FsPresentParameters *parameters, bool for_each_head)
{
    note->is_void |= !parameters;
    swap_texts(note->recording);
    for (uint32_t head = 0; parameters && head < (for_each_head ? head_count_of(note) : 1);
         head++) {
        note_one_head(note, head, &parameters[head]);
    }
    swap_texts(note->recording);
}
