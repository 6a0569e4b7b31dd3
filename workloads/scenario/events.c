#include "workloads/scenario/events.h"

#include <stdlib.h>

#include "api/recorder.h"
#include "sim/util/array.h"
#include "workloads/scenario/script.h"
#include "workloads/scenario/verbs/arguments.h"

/* Runs an `at` line and returns true, or sets the timer for one that is not due yet. */
static bool run_if_due(Events *events, const Listing *listing, const Line *line)
{
    Script *script = events->process.script;
    Sim *sim = &script->machine->sim;
    uint64_t time_ps = 0;
    size_t start_bytes = 0;
    Diagnostic diagnostic;
    Error error;
    if (!line_read_event(line, &time_ps, &start_bytes, &diagnostic)) {
        listing_fail(listing, line, &diagnostic, &error);
        timebase_fail(sim->time, &error);
        return false;
    }
    if (time_ps > sim_now_ps(sim)) {
        timer_arm_first(&events->next_due, time_ps);
        return false;
    }
    if (script->recorder) {
        recorder_add_line(script->recorder, TRACK_EVENTS, line->text);
    }
    process_execute(&events->process, listing, line, start_bytes);
    events->run_count++;
    return true;
}

static void run_due_events(void *context)
{
    Events *events = context;
    Sim *sim = process_sim(&events->process);
    Error error;
    for (const Line *line = NULL; !sim->time->failed && !sim->time->ended; events->cursor.next++) {
        if (!cursor_peek(&events->cursor, &line, &error)) {
            timebase_fail(sim->time, &error);
        }
        if (!line) {
            script_review_end(events->process.script);
        }
        if (!line || !run_if_due(events, events->cursor.listing, line)) {
            return;
        }
    }
}

/* The statement that has the same effect as an event. It points into the event. */
static TypedStatement statement_of(const MachineEvent *event)
{
    const uint64_t all = UINT64_MAX;
    switch (event->kind) {
    case MACHINE_EVENT_OVERRIDE:
        return (TypedStatement){&event_verbs[VERB_OVERRIDE], &event->override.config,
                                event->override.given};
    case MACHINE_EVENT_POPUP:
        return (TypedStatement){&event_verbs[VERB_POPUP], &event->shows_popup, all};
    case MACHINE_EVENT_VRR:
        return (TypedStatement){&event_verbs[VERB_VRR], &event->vrr, all};
    case MACHINE_EVENT_LOAD:
        break;
    }
    return (TypedStatement){&event_verbs[VERB_LOAD], &event->load_gb_s, all};
}

static void record_at(Recorder *recorder, uint64_t time_ps, TypedStatement statement)
{
    TextBuffer line = {0};
    statement_write(&(TypedStatement){&event_verbs[VERB_AT], &time_ps, .given = 1}, &line);
    text_buffer_add(&line, " ", 1);
    statement_write(&statement, &line);
    text_buffer_add(&line, "\n", 1);
    recorder_add_text(recorder, TRACK_EVENTS, &line);
    text_buffer_free(&line);
}

static void run_posted(void *context)
{
    Events *events = context;
    Script *script = events->process.script;
    Timebase *time = &script->machine->time;
    for (size_t i = 0; i < events->posted_count; i++) {
        const MachineEvent *event = &events->posted[i];
        Error error;
        if (script->recorder) {
            record_at(script->recorder, time->now_ps, statement_of(event));
        }
        events->popup_count += event->kind == MACHINE_EVENT_POPUP;
        if (!status_check(machine_event_apply(script, event), "a key's event", &error)) {
            timebase_fail(time, &error);
        }
        events->run_count++;
    }
    events->posted_count = 0;
}

void events_post(Events *events, const MachineEvent *event)
{
    const uint64_t time_ps = process_now_ps(&events->process) + 1;
    events->process.script->expectations.verdict.is_binding &=
        !events->process.script->setup->is_recording;
    MachineEvent *posted = array_reserve(events->posted, &events->posted_capacity,
                                         events->posted_count + 1, sizeof *posted);
    if (!posted) {
        timebase_fail(process_sim(&events->process)->time, &(Error){NO_MEMORY_TEXT});
        return;
    }
    events->posted = posted;
    posted[events->posted_count++] = *event;
    timer_arm_first(&events->posted_due, time_ps);
}

bool events_are_pending(const Events *events)
{
    return timer_is_armed(&events->next_due);
}

bool events_record_the_rest(Events *events, Error *error)
{
    Recorder *recorder = events->process.script->recorder;
    const uint64_t end_ps = process_sim(&events->process)->time->end_ps;
    for (const Line *line = NULL;; events->cursor.next++) {
        uint64_t time_ps = 0;
        size_t start_bytes = 0;
        Diagnostic diagnostic;
        if (!cursor_peek(&events->cursor, &line, error)) {
            return false;
        }
        if (!line || !line_read_event(line, &time_ps, &start_bytes, &diagnostic) ||
            time_ps > end_ps) {
            break;
        }
        recorder_add_line(recorder, TRACK_EVENTS, line->text);
    }
    if (end_ps != NEVER_PS) {
        record_at(recorder, end_ps, (TypedStatement){.verb = &event_verbs[VERB_STOP]});
    }
    return true;
}

void events_init(Events *events, Script *script)
{
    Sim *sim = &script->machine->sim;
    process_init(&events->process, script, IN_EVENT,
                 &(ProcessDesc){DEFAULT_APPLICATION, .stream = {.application = "an event"}});
    cursor_open_track(&events->cursor, script->program, TRACK_EVENTS, NULL);
    timer_init(&events->next_due, sim, run_due_events, events);
    timer_init(&events->posted_due, sim, run_posted, events);
}

void events_start(Events *events)
{
    run_due_events(events);
}

void events_fini(Events *events)
{
    timer_cancel(&events->next_due);
    timer_cancel(&events->posted_due);
    free(events->posted);
    cursor_close(&events->cursor);
    process_fini(&events->process);
}
