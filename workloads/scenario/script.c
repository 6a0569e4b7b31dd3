#include "workloads/scenario/script.h"

#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>

#include "driver/d3d9/calls.h"
#include "driver/handles/handle_table.h"

void script_review_end(void *context)
{
    Script *script = context;
    Sim *sim = &script->machine->sim;
    bool all_ended = script->main.state == PROCESS_ENDED;
    bool all_settled = all_ended || script->main.is_endless;
    LIST_FOR_EACH(Process, process, &script->processes, link) {
        all_ended &= process->state == PROCESS_ENDED;
        all_settled &= process->state == PROCESS_ENDED || process->is_endless;
        if (!all_settled) {
            return;
        }
    }
    if (all_ended && script->setup->ends_with_script) {
        script_stop(script);
    } else if (all_settled && sim_now_ps(sim) >= script->least_ps &&
               !events_are_pending(&script->events)) {
        timebase_end_at(sim->time, sim_now_ps(sim));
    }
}

void script_stop(Script *script)
{
    script->ended_by_itself = script->machine->time.ended = true;
}

void script_interrupt(Script *script)
{
    Sim *sim = &script->machine->sim;
    script->is_cut_short = script->is_interrupted = true;
    timebase_end_at(sim->time, sim_now_ps(sim));
}

void script_expect(Script *script, const Listing *listing, const Line *line, bool holds,
                   const char *format, ...)
{
    Mistake mistake = {.offset_bytes = line_indent_bytes(line)};
    char text[sizeof mistake.error.text];
    Error error;
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(text, sizeof text, format, arguments);
    va_end(arguments);
    error_set(&mistake.error, "at %.3f ms, %s", from_ps(script->machine->time.now_ps, PS_PER_MS),
              text);
    listing_fail(listing, line, &mistake, &error);
    verdict_add(&script->witness.verdict, holds, &error);
    script->witness.verdict.scenario_failed |=
        !holds && script->program->is_scenario && !verb_is_api_call(line->verb);
}

Status script_add_process(Script *script, const ProcessDesc *desc, Process **process)
{
    *process = malloc(sizeof **process);
    if (!*process) {
        return STATUS_NO_MEMORY;
    }
    process_init(*process, script, IN_APPLICATION, desc);
    list_append(&script->processes, &(*process)->link);
    script->process_count++;
    return STATUS_SUCCESS;
}

void script_remove_process(Script *script, Process *process)
{
    script->process_count--;
    process_fini(process);
    free(process);
}

ApplicationConfig script_config(const Script *script)
{
    LIST_FOR_EACH(Process, process, &script->processes, link) {
        if (process->desc.is_application && process_chain(process)) {
            return process_config(process);
        }
    }
    return process_config(&script->main);
}

void script_override_api(Script *script)
{
    Host *host = object_find(script->api, OBJECT_MACHINE);
    const ConfigChange *overrides = &script->overrides;
    const PresentPath path = overrides->config.path;
    if (host) {
        script->used |= CONFIG_BIT(path) | CONFIG_BIT(sync_interval) | CONFIG_BIT(tearing);
        host->what_if = (WhatIf){
            .sets_path = overrides->given & CONFIG_BIT(path) && path != PATH_AUTO,
            .copies = path == PATH_COPY,
            .is_exclusive = path == PATH_EXCLUSIVE,
            .policy = path_policy(path),
            .sets_sync = overrides->given & CONFIG_BIT(sync_interval),
            .sync_interval = overrides->config.sync_interval,
            .tears = overrides->config.tearing,
        };
    }
}

static void plan_end(Script *script, const ScriptDesc *desc)
{
    Sim *sim = &script->machine->sim;
    const uint64_t own_ps = desc->setup->duration_ps;
    const uint64_t duration_ps = desc->duration_ps ? desc->duration_ps : own_ps;
    script->is_cut_short = desc->duration_ps > 0 && (own_ps == 0 || desc->duration_ps < own_ps);
    script->least_ps = duration_ps == 0 && !desc->is_watched ? DEFAULT_DURATION_PS : NEVER_PS;
    timer_init(&script->review, sim, script_review_end, script);
    if (script->least_ps != NEVER_PS) {
        timer_arm(&script->review, script->least_ps);
    }
    timebase_end_at(sim->time, duration_ps ? duration_ps : NEVER_PS);
}

Script *script_create(Machine *machine, const ScriptDesc *desc, Error *error)
{
    Script *script = calloc(1, sizeof *script);
    if (!script) {
        error_set(error, NO_MEMORY_TEXT);
        return NULL;
    }
    const ProcessDesc main = {DEFAULT_APPLICATION,
                              {.application = "main", .runtime = "DXGI", .closes_ps = NEVER_PS},
                              .is_application = true};
    script->machine = machine;
    script->program = desc->program;
    script->setup = desc->setup;
    script->recorder = desc->recorder;
    script->after_statement = desc->after_statement;
    script->overrides = desc->setup->overrides;
    script->most_turns = desc->most_turns ? desc->most_turns : DEFAULT_MOST_TURNS;
    list_init(&script->processes);
    process_init(&script->main, script, IN_MAIN, &main);
    cursor_open_track(&script->main.cursor, desc->program, TRACK_MAIN, desc->recorder);
    witness_init(&script->witness, machine, desc->program, desc->setup);
    events_init(&script->events, script);
    plan_end(script, desc);
    return script;
}

void script_destroy(Script *script)
{
    if (!script) {
        return;
    }
    script->machine->time.ended = true;
    witness_fini(&script->witness);
    events_fini(&script->events);
    timer_cancel(&script->review);
    while (!list_is_empty(&script->processes)) {
        script_remove_process(script, LIST_POP(&script->processes, Process, link));
    }
    process_fini(&script->main);
    if (script->api) {
        object_release(object_find_any(script->api));
    }
    free(script);
}

static void miss(Script *script, const Listing *listing, const Line *line)
{
    if (script->is_cut_short) {
        script->witness.verdict.unreached++;
    } else {
        script_expect(script, listing, line, false,
                      "the run ended before this expectation was reached");
    }
}

/* A loop that has turned has been through its lines, and a call that waits has not answered. */
static uint32_t first_unreached(const Cursor *cursor, bool is_in_call)
{
    for (const Loop *loop = cursor->loops; loop < cursor->loops + cursor->loop_count; loop++) {
        if (loop->done > 0) {
            return cursor->listing->lines[loop->opener].partner;
        }
    }
    return cursor->next - is_in_call;
}

/* Only those that it was bound to reach: not in a loop or under a condition that is to come. */
static void miss_the_rest(Script *script, const Cursor *cursor, bool is_in_call)
{
    const Listing *listing = cursor->listing;
    for (uint32_t i = first_unreached(cursor, is_in_call); listing && i < cursor->end; i++) {
        const Line *line = &listing->lines[i];
        if (line->verb->block != BLOCK_NONE && line->verb->block != BLOCK_END &&
            line->verb->block != BLOCK_PROCESS) {
            i = line->partner - (listing->lines[line->partner].verb->block == BLOCK_ELSE);
        } else if (line_is_expectation(line)) {
            miss(script, listing, line);
        }
    }
}

static void settle_expectations(Script *script)
{
    witness_finish(&script->witness, script->is_cut_short);
    if (script->setup->is_recording) {
        return;
    }
    miss_the_rest(script, &script->main.cursor, script->main.step && script->main.expects);
    miss_the_rest(script, &script->events.cursor, false);
    LIST_FOR_EACH(Process, process, &script->processes, link) {
        miss_the_rest(script, &process->cursor, process->step && process->expects);
    }
}

bool script_run(Script *script, Error *error)
{
    Sim *sim = &script->machine->sim;
    events_start(&script->events);
    process_run(&script->main);
    timebase_run(sim->time, NEVER_PS, error);
    if (!sim->time->failed) {
        settle_expectations(script);
    }
    if (sim->time->failed) {
        *error = sim->time->failure;
    }
    return !sim->time->failed;
}
