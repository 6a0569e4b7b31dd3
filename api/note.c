#include "api/note.h"

#include "traces/language/blob.h"
#include "traces/language/writing.h"

bool note_begin(Note *note, const char *call, FsHandle first)
{
    const Object *subject = object_find_any(first);
    ApiRecording *recording = subject ? subject->host->recording : NULL;
    if (recording) {
        *note = (Note){subject->host, recording, &recording->line, .subject = subject};
        recording->before.length_bytes = recording->line.length_bytes = 0;
        recording->recorder->is_in_call = true;
        text_buffer_print(&recording->line, "%s", call);
    }
    return recording != NULL;
}

void note_write(Note *note)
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
        text_buffer_print(note->out, " as=");
        note_handle(note, *note->made);
    }
    if (result != FS_OK) {
        text_buffer_print(note->out, " expect=");
        write_code(note->out, result_choices, (uint32_t)result);
    }
    note_write(note);
    return result;
}

void note_handle(Note *note, FsHandle handle)
{
    static const char *const kinds[] = {[OBJECT_MACHINE] = "machine",
                                        [OBJECT_WINDOW] = "window",
                                        [OBJECT_DIRECT3D] = "direct3d_",
                                        [OBJECT_DEVICE] = "device",
                                        [OBJECT_SWAP_CHAIN] = "chain",
                                        [OBJECT_RESOURCE] = "resource",
                                        [OBJECT_DC] = "dc",
                                        [OBJECT_KMT_DEVICE] = "kmt_device",
                                        [OBJECT_ALLOCATION] = "allocation",
                                        [OBJECT_EVENT] = "event",
                                        [OBJECT_DXGI_SWAP_CHAIN] = "dxgi_chain"};
    const Object *object = object_find_any(handle);
    /* The machine's own references are its program's business. */
    note->is_void |= object == note->subject && object->kind == OBJECT_MACHINE;
    if (object && object->host == note->host && object->kind != OBJECT_MACHINE) {
        text_buffer_print(note->out, "%s%u", kinds[object->kind], handle_slot(handle));
    } else {
        text_buffer_print(note->out, handle ? "stale" : "none");
    }
}

static void write_value(Note *note, const ApiKind *kind, const void *value)
{
    if (kind->write) {
        kind->write(note, kind, value);
    } else {
        kind->type->write(&(Parameter){.choices = kind->choices}, value, note->out);
    }
}

static void note_list(Note *note, const ApiKind *element, const char *values, size_t count)
{
    const ApiMember whole[] = {{"", .kind = element}, {0}};
    const ApiMember *members = element->members ? element->members : whole;
    for (size_t i = 0; i < count; i++, values += element->size_bytes) {
        for (const ApiMember *member = members; member->name; member++) {
            text_buffer_print(note->out, "%s", i > 0 || member > members ? "," : "");
            write_value(note, member->kind, values + member->offset_bytes);
        }
    }
}

/* NOLINTBEGIN(misc-no-recursion): it goes only as deep as the tables nest. */
static void note_value(Note *note, const ApiField *field, const ApiKind *kind, void *value)
{
    const char *name = field->member->name;
    void *target = kind->shape >= API_POINTER ? *(void **)value : value;
    const size_t count = api_field_count(field);
    if (!target) {
        const bool is_empty_array = count == 0 && !kind->count;
        note->is_void |= !kind->is_optional && !is_empty_array;
    } else if (kind->shape == API_VALUE) {
        text_buffer_print(note->out, " %s=", name);
        write_value(note, kind, target);
    } else if (kind->shape == API_STRUCTURE) {
        note_members(note, kind->members, target);
    } else if (kind->shape == API_NEW_HANDLE) {
        note->made = target;
    } else if (kind->shape == API_POINTER) {
        note_value(note, field, kind->element, target);
    } else if (kind->shape == API_LIST && count > 0) {
        text_buffer_print(note->out, " %s=", name);
        note_list(note, kind->element, target, count);
    } else if (kind->write_bytes && count > 0 && !note->is_void) {
        text_buffer_print(note->out, " %s=", name);
        kind->write_bytes(note, target, count * kind->element_bytes);
    } else if (kind->shape == API_BYTES && count > 0 && !note->is_void &&
               count <= API_BUFFER_LIMIT_BYTES / kind->element_bytes) {
        text_buffer_print(note->out, " %s=", name);
        blob_write_deflated(note->out, target, count * kind->element_bytes);
    }
}

void note_members(Note *note, const ApiMember *members, void *structure)
{
    for (const ApiMember *member = members; member->name; member++) {
        const ApiField field = {member, members, structure};
        note_value(note, &field, member->kind, api_field_value(&field));
        if (member->kind->record) {
            member->kind->record(note, &field);
        }
    }
}
/* NOLINTEND(misc-no-recursion) */
