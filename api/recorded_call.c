#include "api/recorded_call.h"

#include "traces/language/blob.h"
#include "traces/language/writing.h"

bool recorded_call_begin(RecordedCall *recorded, const char *call, FsHandle first)
{
    const Object *subject = object_find_any(first);
    ApiRecording *recording = subject ? subject->host->recording : NULL;
    if (recording) {
        *recorded = (RecordedCall){subject->host, recording, &recording->line, .subject = subject};
        recording->before.length_bytes = recording->line.length_bytes = 0;
        recording->recorder->is_in_call = true;
        text_buffer_print(&recording->line, "%s", call);
    }
    return recording != NULL;
}

void recorded_call_flush(RecordedCall *recorded)
{
    ApiRecording *recording = recorded->recording;
    recording->recorder->is_in_call = false;
    if (!recorded->is_omitted) {
        text_buffer_print(&recording->before, "%s\n", text_of(&recording->line));
        recording->before.failed |= recording->line.failed;
        recorder_add_text(recording->recorder, TRACK_MAIN, &recording->before);
    }
    recorded->is_written = true;
}

FsResult recorded_call_end(RecordedCall *recorded, FsResult result)
{
    if (recorded->is_written) {
        return result;
    }
    if (recorded->made && result >= 0) {
        text_buffer_print(recorded->out, " as=");
        recorded_call_write_handle(recorded, *recorded->made);
    }
    if (result != FS_OK) {
        text_buffer_print(recorded->out, " expect=");
        write_code(recorded->out, result_choices, (uint32_t)result);
    }
    recorded_call_flush(recorded);
    return result;
}

void recorded_call_write_handle(RecordedCall *recorded, FsHandle handle)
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
    /* Calls that count references to the machine itself matter only to the recorded program. */
    recorded->is_omitted |= object == recorded->subject && object->kind == OBJECT_MACHINE;
    if (object && object->host == recorded->host && object->kind != OBJECT_MACHINE) {
        text_buffer_print(recorded->out, "%s%u", kinds[object->kind], handle_slot(handle));
    } else {
        text_buffer_print(recorded->out, handle ? "stale" : "none");
    }
}

static void write_value(RecordedCall *recorded, const ApiKind *kind, const void *value)
{
    if (kind->write) {
        kind->write(recorded, kind, value);
    } else {
        kind->type->write(&(Parameter){.choices = kind->choices}, value, recorded->out);
    }
}

static void write_list(RecordedCall *recorded, const ApiKind *element, const char *values,
                       size_t count)
{
    const ApiMember whole[] = {{"", .kind = element}, {0}};
    const ApiMember *members = element->members ? element->members : whole;
    for (size_t i = 0; i < count; i++, values += element->size_bytes) {
        for (const ApiMember *member = members; member->name; member++) {
            text_buffer_print(recorded->out, "%s", i > 0 || member > members ? "," : "");
            write_value(recorded, member->kind, values + member->offset_bytes);
        }
    }
}

/* NOLINTBEGIN(misc-no-recursion): it goes only as deep as the tables nest. */
static void write_argument(RecordedCall *recorded, const ApiField *field, const ApiKind *kind,
                           void *value)
{
    const char *name = field->member->name;
    void *target = kind->shape >= API_POINTER ? *(void **)value : value;
    const size_t count = api_field_count(field);
    if (!target) {
        const bool is_empty_array = count == 0 && !kind->count;
        recorded->is_omitted |= !kind->is_optional && !is_empty_array;
    } else if (kind->shape == API_VALUE) {
        text_buffer_print(recorded->out, " %s=", name);
        write_value(recorded, kind, target);
    } else if (kind->shape == API_STRUCTURE) {
        recorded_call_write_members(recorded, kind->members, target);
    } else if (kind->shape == API_NEW_HANDLE) {
        recorded->made = target;
    } else if (kind->shape == API_POINTER) {
        write_argument(recorded, field, kind->element, target);
    } else if (kind->shape == API_LIST && count > 0) {
        text_buffer_print(recorded->out, " %s=", name);
        write_list(recorded, kind->element, target, count);
    } else if (kind->write_bytes && count > 0 && !recorded->is_omitted) {
        text_buffer_print(recorded->out, " %s=", name);
        kind->write_bytes(recorded, target, count * kind->element_bytes);
    } else if (kind->shape == API_BYTES && count > 0 && !recorded->is_omitted &&
               count <= API_BUFFER_LIMIT_BYTES / kind->element_bytes) {
        text_buffer_print(recorded->out, " %s=", name);
        blob_write_deflated(recorded->out, target, count * kind->element_bytes);
    }
}

void recorded_call_write_members(RecordedCall *recorded, const ApiMember *members, void *structure)
{
    for (const ApiMember *member = members; member->name; member++) {
        const ApiField field = {member, members, structure};
        write_argument(recorded, &field, member->kind, api_field_value(&field));
        if (member->kind->record) {
            member->kind->record(recorded, &field);
        }
    }
}
/* NOLINTEND(misc-no-recursion) */
