#include "api/recorder.h"

#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

#include "traces/trace/format.h"

/* A crash loses no more than this much simulated time from the trace. */
#define COMMIT_INTERVAL_PS (250 * PS_PER_MS)

/*
 * A replay stops on reaching the committed time, so after a failure that time must lie beyond the
 * failed statement.
 */
static void commit(Recorder *recorder, uint32_t flags)
{
    const Sim *sim = &recorder->machine->sim;
    recorder->committed_ps = sim_now_ps(sim) + sim->time->failed;
    trace_writer_commit(&recorder->writer, recorder->committed_ps, flags);
}

void recorder_add_text(Recorder *recorder, uint32_t track, const TextBuffer *text)
{
    trace_writer_add(&recorder->writer, track, text);
    if (!recorder->is_in_call &&
        (recorder->writer.pending_bytes >= RECORDER_COMMIT_BYTES ||
         recorder->machine->time.now_ps - recorder->committed_ps >= COMMIT_INTERVAL_PS)) {
        commit(recorder, 0);
    }
}

static TextBuffer *fresh_scratch(Recorder *recorder)
{
    recorder->scratch.length_bytes = 0;
    return &recorder->scratch;
}

void recorder_add_line(Recorder *recorder, uint32_t track, const char *line)
{
    text_buffer_print(fresh_scratch(recorder), "%s\n", line);
    recorder_add_text(recorder, track, &recorder->scratch);
}

static void receive(void *context, const ProbeEvent *event)
{
    Recorder *recorder = context;
    if (event->type != PROBE_SCANOUT) {
        return;
    }
    const ScanoutRecord *scanout = event->scanout;
    TextBuffer *text = fresh_scratch(recorder);
    if (scanout->pixels) {
        text_buffer_print(text, "refresh %" PRIu64 " crc=%08x", scanout->refresh, scanout->crc32);
        text_buffer_print(text, event->monitor > 0 ? " monitor=%u\n" : "\n", event->monitor);
    }
    recorder_add_text(recorder, TRACK_REFRESHES, text);
}

Recorder *recorder_create(FILE *out, Machine *machine, const TraceHeader *header)
{
    Recorder *recorder = calloc(1, sizeof *recorder);
    if (recorder) {
        recorder->machine = machine;
        recorder->probe = (Probe){.receive = receive, .context = recorder};
        probe_attach(&machine->probes, &recorder->probe);
        trace_writer_init(&recorder->writer, out);
        trace_header_write(header, &recorder->scratch);
        trace_writer_add(&recorder->writer, TRACK_HEADER, &recorder->scratch);
        commit(recorder, 0);
    }
    return recorder;
}

void recorder_finish(Recorder *recorder, bool ended_by_itself)
{
    probe_detach(&recorder->probe);
    commit(recorder, CHUNK_LAST | (ended_by_itself ? CHUNK_ENDED_BY_ITSELF : 0U));
}

bool recorder_check(const Recorder *recorder, const char *name, Error *error)
{
    return !recorder->writer.failure ||
           FAIL(error, "%.200s: cannot write it: %s", name, strerror(recorder->writer.failure));
}

void recorder_destroy(Recorder *recorder)
{
    if (recorder) {
        probe_detach(&recorder->probe);
        trace_writer_fini(&recorder->writer);
        text_buffer_free(&recorder->scratch);
        free(recorder);
    }
}
