/* The public calls on a machine, its windows and its handles, and the kinds that only they take. */
#include "api/kinds.h"
#include "api/machine.h"
#include "api/recorded_call.h"

/* The statement is written at once, so that a trace that is cut short while time passes has it. */
static void record_duration(RecordedCall *recorded, const ApiField *field)
{
    const uint64_t duration_ns = *(const uint64_t *)api_field_value(field);
    const uint64_t now_ns = sim_now_ps(recorded->host->sim) / PS_PER_NS;
    recorded->is_omitted |=
        now_ns > LATEST_PS / PS_PER_NS || duration_ns > LATEST_PS / PS_PER_NS - now_ns;
    recorded_call_flush(recorded);
}

/* The recording ends before the machine does. */
static void record_release(RecordedCall *recorded, const ApiField *field)
{
    Error unused; /* a caller that wants the error stops the recording first */
    (void)field;
    if (recorded->subject->kind == OBJECT_MACHINE && recorded->subject->references == 1) {
        recording_stop(recorded->host, &unused);
        recorded->is_written = true;
    }
}

/* clang-format off */
API_KIND(duration, uint64_t, API_VALUE, &type_wide, .record = record_duration)
API_KIND(released_handle, FsHandle, API_HANDLE, .record = record_release)
/* clang-format on */

MACHINE_CALLS(API_DEFINE_CALL, API_DEFINE_WAITING_CALL)
