/* The public calls on a machine, its windows and its handles, and the kinds that only they take. */
#include "api/kinds.h"
#include "api/machine.h"
#include "api/note.h"

/* The statement is written at once, so that a trace that is cut short while time passes has it. */
static void record_duration(Note *note, const ApiField *field)
{
    const uint64_t duration_ns = *(const uint64_t *)api_field_value(field);
    const uint64_t now_ns = sim_now_ps(note->host->sim) / PS_PER_NS;
    note->is_void |= now_ns > LATEST_PS / PS_PER_NS || duration_ns > LATEST_PS / PS_PER_NS - now_ns;
    note_write(note);
}

/* The recording ends before the machine does. */
static void record_release(Note *note, const ApiField *field)
{
    Error unused; /* whoever wants to know stops the recording first */
    (void)field;
    if (note->subject->kind == OBJECT_MACHINE && note->subject->references == 1) {
        recording_stop(note->host, &unused);
        note->is_written = true;
    }
}

/* clang-format off */
API_KIND(duration, uint64_t, API_VALUE, &type_wide, .record = record_duration)
API_KIND(released_handle, FsHandle, API_HANDLE, .record = record_release)
/* clang-format on */

MACHINE_CALLS(API_DEFINE_CALL, API_DEFINE_WAITING_CALL)
