#include "workloads/scenario/witness.h"

#include <inttypes.h>
#include <string.h>

#include "flipsim/version.h"
#include "workloads/scenario/setup.h"

void verdict_add(Verdict *verdict, bool holds, const Error *failure)
{
    if (!holds && verdict->failed < COUNT_OF(verdict->failures)) {
        verdict->failures[verdict->failed] = *failure;
    }
    verdict->held += holds;
    verdict->failed += !holds;
}

/* False if there are no more. */
static bool peek_recorded(Witness *witness, RefreshArgs *recorded)
{
    const Line *line = NULL;
    Error error;
    bool valid = cursor_peek(&witness->recorded, &line, &error);
    if (valid && line) {
        Statement statement;
        Scope scope = {0};
        valid = statement_read(&statement, line->verb, line->text, IN_REFRESHES, &scope) ||
                listing_fail(witness->recorded.listing, line, &statement.mistake, &error);
        *recorded = *(RefreshArgs *)statement_arguments(&statement);
        statement_free(&statement);
        scope_free(&scope);
    }
    if (!valid) {
        timebase_fail(&witness->machine->time, &error);
    }
    return valid && line;
}

static void note_difference(Witness *witness, Error *difference)
{
    const char *version = witness->recorded_version;
    if (*version && strcmp(version, FS_VERSION) != 0) {
        const Error cause = *difference;
        error_set(difference,
                  "%s; flipsim %s made the recording and this is version " FS_VERSION
                  ", so see CHANGELOG.md for the results that have been corrected since",
                  cause.text, version);
    }
    if (witness->verdict.refreshes_different++ == 0) {
        verdict_add(&witness->verdict, false, difference);
    }
}

static void compare(Witness *witness, uint32_t output, const ScanoutRecord *seen)
{
    RefreshArgs recorded;
    Error difference;
    if (!seen->pixels || !witness->verdict.is_binding || !peek_recorded(witness, &recorded) ||
        recorded.output != output || recorded.number != seen->refresh) {
        return;
    }
    witness->recorded.next++;
    if (recorded.crc32 == seen->crc32) {
        witness->verdict.refreshes_same++;
        return;
    }
    error_set(&difference,
              "refresh %" PRIu64 " of monitor %u, at %.3f ms, is the first to differ: its CRC is "
              "%08x, and %08x was recorded",
              seen->refresh, output, from_ps(seen->start_ps, PS_PER_MS), seen->crc32,
              recorded.crc32);
    note_difference(witness, &difference);
}

void witness_finish(Witness *witness, bool is_cut_short)
{
    RefreshArgs recorded;
    Error difference;
    if (!is_cut_short && witness->machine->sim.has_pixels && witness->verdict.is_binding &&
        peek_recorded(witness, &recorded)) {
        error_set(
            &difference,
            "refresh %" PRIu64
            " of monitor %u is the first to differ: it was recorded, but did not come in its turn",
            recorded.number, recorded.output);
        note_difference(witness, &difference);
    }
}

static void receive(void *context, const ProbeEvent *event)
{
    Witness *witness = context;
    if (event->type == PROBE_SCANOUT) {
        witness->last[event->monitor] = *event->scanout;
        witness->refreshes++;
        witness->torn += event->scanout->torn;
        witness->underruns += event->scanout->underrun;
        compare(witness, event->monitor, event->scanout);
    } else if (event->type == PROBE_FRAME_PRESENTED) {
        witness->presented++;
    } else if (event->type == PROBE_FRAME_RETIRED && event->frame->fate == FRAME_DISPLAYED) {
        witness->displayed++;
        witness->last_mode = event->frame->mode;
    } else if (event->type == PROBE_FRAME_RETIRED) {
        witness->dropped++;
    }
}

void witness_init(Witness *witness, Machine *machine, Program *program, const Setup *setup)
{
    *witness = (Witness){machine,
                         {.receive = receive, .context = witness},
                         .recorded_version = setup->recorded_version,
                         .verdict = {.is_binding = setup->is_as_recorded}};
    cursor_open_track(&witness->recorded, program, TRACK_REFRESHES, NULL);
    probe_attach(&machine->probes, &witness->probe);
}

void witness_fini(Witness *witness)
{
    probe_detach(&witness->probe);
    cursor_close(&witness->recorded);
}
