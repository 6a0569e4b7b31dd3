#include "workloads/scenario/expectations.h"

#include <inttypes.h>
#include <stdarg.h>
#include <stdio.h>
#include <string.h>

#include "flipsim/version.h"
#include "workloads/scenario/script.h"

static void verdict_add(Verdict *verdict, bool holds, const Error *failure)
{
    if (!holds && verdict->failed < COUNT_OF(verdict->failures)) {
        verdict->failures[verdict->failed] = *failure;
    }
    verdict->held += holds;
    verdict->failed += !holds;
}

/* Gives the next recorded refresh, or returns false if there are no more. */
static bool peek_recorded(Expectations *expectations, RefreshArgs *recorded)
{
    const Line *line = NULL;
    Error error;
    bool valid = cursor_peek(&expectations->recorded, &line, &error);
    if (valid && line) {
        Statement statement;
        Scope scope = {0};
        valid = statement_read(&statement, line->verb, line->text, IN_REFRESHES, &scope) ||
                listing_fail(expectations->recorded.listing, line, &statement.diagnostic, &error);
        *recorded = *(RefreshArgs *)statement_arguments(&statement);
        statement_free(&statement);
        scope_free(&scope);
    }
    if (!valid) {
        timebase_fail(&expectations->machine->time, &error);
    }
    return valid && line;
}

static void note_difference(Expectations *expectations, Error *difference)
{
    const char *version = expectations->recorded_version;
    if (*version && strcmp(version, FS_VERSION) != 0) {
        const Error cause = *difference;
        error_set(difference,
                  "%s; flipsim %s made the recording and this is version " FS_VERSION
                  ", so see CHANGELOG.md for the results that have been corrected since",
                  cause.text, version);
    }
    if (expectations->verdict.refreshes_different++ == 0) {
        verdict_add(&expectations->verdict, false, difference);
    }
}

static void compare(Expectations *expectations, uint32_t output, const ScanoutRecord *seen)
{
    RefreshArgs recorded;
    Error difference;
    if (!(seen->pixels || seen->is_skipped) || !expectations->verdict.is_binding ||
        !peek_recorded(expectations, &recorded) || recorded.output != output ||
        recorded.number != seen->refresh) {
        return;
    }
    expectations->recorded.next++;
    if (seen->is_skipped) {
        return;
    }
    if (recorded.crc32 == seen->crc32) {
        expectations->verdict.refreshes_same++;
        return;
    }
    error_set(&difference,
              "refresh %" PRIu64 " of monitor %u, at %.3f ms, is the first to differ: its CRC is "
              "%08x, and %08x was recorded",
              seen->refresh, output, from_ps(seen->start_ps, PS_PER_MS), seen->crc32,
              recorded.crc32);
    note_difference(expectations, &difference);
}

/* Unless the run was cut short, a recorded refresh that never came is a difference. */
static void check_missing_refreshes(Expectations *expectations, bool is_cut_short)
{
    RefreshArgs recorded;
    Error difference;
    if (!is_cut_short && expectations->machine->sim.has_pixels &&
        expectations->verdict.is_binding && peek_recorded(expectations, &recorded)) {
        error_set(
            &difference,
            "refresh %" PRIu64
            " of monitor %u is the first to differ: it was recorded, but did not come in its turn",
            recorded.number, recorded.output);
        note_difference(expectations, &difference);
    }
}

static void receive(void *context, const ProbeEvent *event)
{
    Expectations *expectations = context;
    if (event->type == PROBE_SCANOUT) {
        expectations->last[event->monitor] = *event->scanout;
        expectations->refreshes++;
        expectations->torn += event->scanout->torn;
        expectations->underruns += event->scanout->underrun;
        compare(expectations, event->monitor, event->scanout);
    } else if (event->type == PROBE_FRAME_PRESENTED) {
        expectations->presented++;
    } else if (event->type == PROBE_FRAME_RETIRED && event->frame->fate == FRAME_DISPLAYED) {
        expectations->displayed++;
        expectations->last_mode = event->frame->mode;
    } else if (event->type == PROBE_FRAME_RETIRED) {
        expectations->dropped++;
    }
}

void expectations_init(Expectations *expectations, Machine *machine, Program *program,
                       const Setup *setup)
{
    *expectations = (Expectations){machine,
                                   {.receive = receive, .context = expectations},
                                   .recorded_version = setup->recorded_version,
                                   .verdict = {.is_binding = setup->is_as_recorded}};
    cursor_open_track(&expectations->recorded, program, TRACK_REFRESHES, NULL);
    probe_attach(&machine->probes, &expectations->probe);
}

void expectations_fini(Expectations *expectations)
{
    probe_detach(&expectations->probe);
    cursor_close(&expectations->recorded);
}

void script_expect(Script *script, const Listing *listing, const Line *line, bool holds,
                   const char *format, ...)
{
    Diagnostic diagnostic = {.offset_bytes = line_indent_bytes(line)};
    char text[sizeof diagnostic.error.text];
    Error error;
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(text, sizeof text, format, arguments);
    va_end(arguments);
    error_set(&diagnostic.error, "at %.3f ms, %s", from_ps(script->machine->time.now_ps, PS_PER_MS),
              text);
    listing_fail(listing, line, &diagnostic, &error);
    verdict_add(&script->expectations.verdict, holds, &error);
    script->expectations.verdict.scenario_failed |=
        !holds && script->program->is_scenario && !verb_is_api_call(line->verb);
}

static void count_one_unreached(Script *script, const Listing *listing, const Line *line)
{
    if (script->end.is_cut_short) {
        script->expectations.verdict.unreached++;
    } else {
        script_expect(script, listing, line, false,
                      "the run ended before this expectation was reached");
    }
}

/*
 * The first line that has not run. A loop that has iterated has run all its lines, and a call that
 * is waiting has not run yet.
 */
static uint32_t first_unreached(const Cursor *cursor, bool is_in_call)
{
    for (const Loop *loop = cursor->loops; loop < cursor->loops + cursor->loop_count; loop++) {
        if (loop->done > 0) {
            return cursor->listing->lines[loop->opener].partner;
        }
    }
    return cursor->next - is_in_call;
}

/*
 * Counts the expectations that a cursor was certain to reach, which leaves out those in later loops
 * and conditions.
 */
static void count_unreached(Script *script, const Cursor *cursor, bool is_in_call)
{
    const Listing *listing = cursor->listing;
    for (uint32_t i = first_unreached(cursor, is_in_call); listing && i < cursor->end; i++) {
        const Line *line = &listing->lines[i];
        if (line->verb->block != BLOCK_NONE && line->verb->block != BLOCK_END &&
            line->verb->block != BLOCK_PROCESS) {
            i = line->partner - (listing->lines[line->partner].verb->block == BLOCK_ELSE);
        } else if (line_is_expectation(line)) {
            count_one_unreached(script, listing, line);
        }
    }
}

void script_settle_expectations(Script *script)
{
    check_missing_refreshes(&script->expectations, script->end.is_cut_short);
    if (script->setup->is_recording) {
        return;
    }
    count_unreached(script, &script->main.interpreter.cursor,
                    script->main.interpreter.step && script->main.interpreter.expects);
    count_unreached(script, &script->events.cursor, false);
    LIST_FOR_EACH(Process, process, &script->processes, link) {
        count_unreached(script, &process->interpreter.cursor,
                        process->interpreter.step && process->interpreter.expects);
    }
}
