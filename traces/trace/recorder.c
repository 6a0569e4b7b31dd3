#include "traces/trace/recorder.h"

#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

#include "traces/language/blob.h"
#include "traces/trace/format.h"

/* A crash loses no more than this. */
#define COMMIT_INTERVAL_PS (250 * PS_PER_MS)
#define COMMIT_BYTES (256 * KIB)

/* A replay stops on reaching its time, so that must lie beyond a statement that failed. */
static void commit(Recorder *recorder, uint32_t flags)
{
    const Sim *sim = machine_sim(recorder->machine);
    recorder->committed_ps = sim->now_ps + sim->failed;
    trace_writer_commit(&recorder->writer, recorder->committed_ps, flags);
}

void recorder_add_text(Recorder *recorder, uint32_t track, const TextBuffer *text)
{
    trace_writer_add(&recorder->writer, track, text);
    if (!recorder->is_in_call &&
        (recorder->writer.pending_bytes >= COMMIT_BYTES ||
         machine_sim(recorder->machine)->now_ps - recorder->committed_ps >= COMMIT_INTERVAL_PS)) {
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

static bool names_a_picture(const Verb *verb)
{
    const Parameter *parameter = verb->parameters;
    while (parameter && parameter->name && strcmp(parameter->name, "png") != 0) {
        parameter++;
    }
    return parameter && parameter->name;
}

static bool write_line(TextBuffer *out, const Line *line, const char *directory, Mistake *mistake)
{
    Words words = {0};
    size_t done_bytes = 0;
    bool valid =
        !directory || !names_a_picture(line->verb) || words_split(&words, line->text, mistake);
    for (const Word *word = words.items; valid && word < words.items + words.count; word++) {
        if (word_is_named(word, "png")) {
            Blob file;
            mistake->offset_bytes = word->value_start_bytes;
            valid = blob_load(word->value, directory, &file, &mistake->error);
            text_buffer_add(out, line->text + done_bytes, word->value_start_bytes - done_bytes);
            blob_write(out, file.bytes, file.byte_count);
            done_bytes = word->end_bytes;
            free(file.bytes);
        }
    }
    words_free(&words);
    text_buffer_add(out, line->text + done_bytes, strlen(line->text + done_bytes));
    text_buffer_add(out, "\n", 1);
    return valid;
}

/* It is cut between its outermost statements, so that a replay need not hold it all. */
bool recorder_add_listing(Recorder *recorder, uint32_t track, const Listing *listing,
                          const char *directory, Error *error)
{
    TextBuffer *text = fresh_scratch(recorder);
    Mistake mistake;
    uint32_t block_end = 0;
    for (uint32_t i = 0; i < listing->count; i++) {
        const Line *line = &listing->lines[i];
        if (!write_line(text, line, directory, &mistake)) {
            return listing_fail(listing, line, &mistake, error);
        }
        block_end = MAX(block_end, line->partner);
        if (i >= block_end && text->length_bytes >= COMMIT_BYTES) {
            recorder_add_text(recorder, track, text);
            fresh_scratch(recorder);
        }
    }
    recorder_add_text(recorder, track, text);
    return true;
}

static void receive(void *context, const ProbeEvent *event)
{
    Recorder *recorder = context;
    if (event->type != PROBE_SCANOUT) {
        return;
    }
    const ScanoutRecord *scanout = event->scanout;
    const uint32_t output =
        virtual_desktop_output_at(&recorder->machine->desktop, event->card, scanout->head);
    TextBuffer *text = fresh_scratch(recorder);
    if (scanout->pixels) {
        text_buffer_print(text, "refresh %" PRIu64 " crc=%08x", scanout->refresh, scanout->crc32);
        text_buffer_print(text, output > 0 ? " monitor=%u\n" : "\n", output);
    }
    recorder_add_text(recorder, TRACK_REFRESHES, text);
}

Recorder *recorder_create(FILE *out, Machine *machine, const Setup *setup)
{
    Recorder *recorder = calloc(1, sizeof *recorder);
    if (recorder) {
        recorder->machine = machine;
        recorder->probe = (Probe){.receive = receive, .context = recorder};
        sim_attach_probe(machine_sim(machine), &recorder->probe);
        trace_writer_init(&recorder->writer, out);
        setup_write(setup, &recorder->scratch);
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
