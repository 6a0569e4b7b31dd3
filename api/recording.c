/* Starting and stopping a recording of the C API, and the calls that it cannot take as they are. */
#include <errno.h>
#include <stdlib.h>
#include <string.h>

#include "api/machine.h"
#include "api/recorded_call.h"
#include "driver/d3d9/calls.h"

static FsResult answer(FsResult result, const Error *error, FsMessage *why_not)
{
    if (why_not) {
        snprintf(why_not->text, sizeof why_not->text, "%.*s", (int)sizeof why_not->text - 1,
                 result == FS_OK ? "" : error->text);
    }
    return result;
}

bool recording_stop(Host *host, Error *error)
{
    ApiRecording *recording = host->recording;
    host->recording = NULL;
    if (!recording) {
        return true;
    }
    bool written = FAIL_NO_MEMORY(error);
    if (recording->recorder) {
        recorder_finish(recording->recorder, true);
        written = recorder_check(recording->recorder, recording->name, error);
    }
    if (fclose(recording->file) != 0 && written) {
        written = FAIL(error, "%s: cannot write it: %s", recording->name, strerror(errno));
    }
    recorder_destroy(recording->recorder);
    text_buffer_free(&recording->before);
    text_buffer_free(&recording->line);
    free(recording);
    return written;
}

static Recorder *create_recorder(FILE *file, FsMachine machine)
{
    const ApiOrigin *origin = api_machine_origin(machine);
    return recorder_create(file, api_machine(machine),
                           &(TraceHeader){&origin->config, origin->name, .ends_with_script = true});
}

static FsResult start(Host *host, const char *path, Error *error)
{
    ApiRecording *recording = calloc(1, sizeof *recording);
    if (!recording) {
        error_set(error, NO_MEMORY_TEXT);
        return FS_ERR_OUTOFMEMORY;
    }
    recording->file = fopen(path, "wbe");
    if (!recording->file) {
        error_set(error, "%.200s: cannot write it: %s", path, strerror(errno));
        free(recording);
        return FS_ERR_NOTAVAILABLE;
    }
    text_append(recording->name, sizeof recording->name, "%s", path);
    recording->recorder = create_recorder(recording->file, host->object.handle);
    host->recording = recording;
    if (!recording->recorder || recording->recorder->writer.failure) {
        recording_stop(host, error);
        return FS_ERR_NOTAVAILABLE;
    }
    return FS_OK;
}

FsResult fs_machine_record(FsMachine machine, const char *path, FsMessage *why_not)
{
    Host *host = object_find(machine, OBJECT_MACHINE);
    Error error = {"give a machine and a path"};
    if (is_in_probe_callback()) {
        return answer(FS_ERR_INVALIDCALL, &(Error){IN_PROBE_CALLBACK_TEXT}, why_not);
    }
    if (!host || !path || !api_machine_origin(machine)) {
        return answer(FS_ERR_INVALIDCALL, &error, why_not);
    }
    if (host->recording || host->is_used || host->slot_count > handle_slot(machine) + 1) {
        error_set(&error, "start the recording once, right after fs_machine_create()");
        return answer(FS_ERR_INVALIDCALL, &error, why_not);
    }
    return answer(start(host, path, &error), &error, why_not);
}

FsResult fs_machine_stop_recording(FsMachine machine, FsMessage *why_not)
{
    Host *host = object_find(machine, OBJECT_MACHINE);
    Error error = {"give a machine that is being recorded"};
    if (is_in_probe_callback()) {
        return answer(FS_ERR_INVALIDCALL, &(Error){IN_PROBE_CALLBACK_TEXT}, why_not);
    }
    if (!host || !host->recording) {
        return answer(FS_ERR_INVALIDCALL, &error, why_not);
    }
    return answer(recording_stop(host, &error) ? FS_OK : FS_ERR_NOTAVAILABLE, &error, why_not);
}

FsResult fs_machine_inject(FsMachine machine, const char *kind)
{
    const FsResult result = core_machine_inject(machine, kind);
    RecordedCall recorded;
    if (result == FS_OK && recorded_call_begin(&recorded, "inject", machine)) {
        text_buffer_print(&recorded.recording->line, " %s", kind);
        recorded_call_end(&recorded, FS_OK);
    }
    return result;
}

FsResult fs_register_software_device(FsDirect3D direct3d, const FsSoftwareDevice *software)
{
    const Object *object = object_find(direct3d, OBJECT_DIRECT3D);
    if (is_in_probe_callback()) {
        return FS_ERR_INVALIDCALL;
    }
    return object && object->host->recording
               ? refuse_with(object->host, FS_ERR_NOTAVAILABLE, "RegisterSoftwareDevice",
                             "a trace cannot hold a program's own functions")
               : core_register_software_device(direct3d, software);
}
