#include "workloads/scenario/events.h"

#include "api/recorder.h"
#include "traces/language/writing.h"
#include "workloads/scenario/script.h"

/* Runs it if it is due, and says whether it was. */
static bool take(Events *events, const Listing *listing, const Line *line)
{
    Script *script = events->process.script;
    Sim *sim = &script->machine->sim;
    uint64_t time_ps = 0;
    size_t start_bytes = 0;
    Mistake mistake;
    Error error;
    if (!line_read_event(line, &time_ps, &start_bytes, &mistake)) {
        listing_fail(listing, line, &mistake, &error);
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
        if (!line || !take(events, events->cursor.listing, line)) {
            return;
        }
    }
}

static void run_posted(void *context)
{
    Events *events = context;
    Listing *listing = NULL;
    uint32_t line_count = 0;
    Error error = {NO_MEMORY_TEXT};
    char *text = events->posted.text;
    events->posted = (TextBuffer){0};
    if (!text || !listing_parse(text, NULL, &line_count, &listing, &error)) {
        timebase_fail(process_sim(&events->process)->time, &error);
    }
    for (uint32_t i = 0; listing && i < listing->count; i++) {
        take(events, listing, &listing->lines[i]);
    }
    listing_release(listing);
}

void events_post(Events *events, const char *statement)
{
    const uint64_t time_ps = process_now_ps(&events->process) + 1;
    events->process.script->witness.verdict.is_binding &=
        !events->process.script->setup->is_recording;
    text_buffer_print(&events->posted, "at %s %s\n", text_from_time(time_ps).text, statement);
    timer_arm_first(&events->posted_due, time_ps);
}

bool events_are_pending(const Events *events)
{
    return list_is_linked(&events->next_due.link);
}

bool events_record_the_rest(Events *events, Error *error)
{
    Recorder *recorder = events->process.script->recorder;
    const uint64_t end_ps = process_sim(&events->process)->time->end_ps;
    for (const Line *line = NULL;; events->cursor.next++) {
        uint64_t time_ps = 0;
        size_t start_bytes = 0;
        Mistake mistake;
        if (!cursor_peek(&events->cursor, &line, error)) {
            return false;
        }
        if (!line || !line_read_event(line, &time_ps, &start_bytes, &mistake) || time_ps > end_ps) {
            break;
        }
        recorder_add_line(recorder, TRACK_EVENTS, line->text);
    }
    if (end_ps != NEVER_PS) {
        char limit[64] = "";
        text_append(limit, sizeof limit, "at %s stop", text_from_time(end_ps).text);
        recorder_add_line(recorder, TRACK_EVENTS, limit);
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
    text_buffer_free(&events->posted);
    cursor_close(&events->cursor);
    process_fini(&events->process);
}
