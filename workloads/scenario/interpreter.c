#include "workloads/scenario/interpreter.h"

#include <string.h>

#include "workloads/scenario/script.h"
#include "workloads/scenario/variables.h"

Status process_sleep(Process *process, uint64_t until_ps, Step *step)
{
    process->interpreter.state = PROCESS_SLEEPING;
    process->interpreter.step = step;
    timer_arm(&process->interpreter.timer, until_ps);
    return STATUS_SUCCESS;
}

Status process_await(Process *process, Status status, Step *retry)
{
    if (status != STATUS_PENDING) {
        operation_reset(&process->interpreter.operation);
        return status;
    }
    process->interpreter.state = PROCESS_BLOCKED;
    process->interpreter.step = retry;
    return STATUS_SUCCESS;
}

/*
 * A call of the C API goes on before any other timer, just as it does when a C program blocks in
 * it, so that a recording replays exactly. Any other statement takes its turn.
 */
static void operation_completed(void *context)
{
    Process *process = context;
    if (verb_is_api_call(process->interpreter.verb)) {
        timer_arm_first(&process->interpreter.timer, process_now_ps(process));
    } else {
        timer_arm_after(&process->interpreter.timer, 0);
    }
}

static const char *result_name(const Process *process, Status status)
{
    const char *name = choice_name(
        process->interpreter.verb->results ? process->interpreter.verb->results : status_choices,
        (uint32_t)status);
    return name ? name : "another status";
}

static void fail_run(Process *process, Diagnostic *diagnostic)
{
    Error error;
    listing_fail(process->interpreter.listing, &process->interpreter.line, diagnostic, &error);
    if (!process->interpreter.listing->origin) {
        error_prefix(&error, "%s: ", process->name);
    }
    timebase_fail(process_sim(process)->time, &error);
}

Status process_fail(Process *process, const char *why)
{
    Diagnostic diagnostic = {.offset_bytes = line_indent_bytes(&process->interpreter.line)};
    error_set(&diagnostic.error, "%s", why);
    fail_run(process, &diagnostic);
    return DXGI_ERROR_INVALID_CALL;
}

static void handle_failure(Process *process, Status status)
{
    const Status reason =
        process_removed_reason(process) ? process_removed_reason(process) : status;
    Diagnostic diagnostic = {.offset_bytes = line_indent_bytes(&process->interpreter.line)};
    if (process_try_recovery(process, reason)) {
        return;
    }
    if (process->desc.is_vital && process_removed_reason(process)) {
        script_stop(process->script);
        return;
    }
    if (verb_is_api_call(process->interpreter.verb)) {
        error_set(&diagnostic.error, "%s: it answered %s; if it should, add expect=%s",
                  process->interpreter.verb->name, result_name(process, status),
                  result_name(process, status));
    } else {
        status_check(reason, process->interpreter.verb->name, &diagnostic.error);
        if (process->interpreter.verb->results &&
            strstr(diagnostic.error.text, status_name(status))) {
            text_append(diagnostic.error.text, sizeof diagnostic.error.text,
                        "; if it should, add expect=%s", status_name(status));
        }
    }
    fail_run(process, &diagnostic);
}

/*
 * A recording of the C API has every result in it, so there a success is an expectation too. It has
 * no applications and no loops; a call in one comes from a scenario, and fails as it did there.
 */
static bool has_recorded_result(const Process *process)
{
    const Interpreter *interpreter = &process->interpreter;
    return process->script->setup->is_recording && verb_is_api_call(interpreter->verb) &&
           interpreter->place == IN_MAIN && interpreter->cursor.loop_count == 0;
}

static void check_result(Process *process, Status status)
{
    if (process_sim(process)->time->ended ||
        (status == STATUS_SUCCESS && process->interpreter.step)) {
        return;
    }
    process->interpreter.step = NULL;
    if (process->interpreter.expects || (status < 0 && has_recorded_result(process))) {
        script_expect(process->script, process->interpreter.listing, &process->interpreter.line,
                      status == process->interpreter.expected, "%s answered %s, and not %s",
                      process->interpreter.verb->name, result_name(process, status),
                      result_name(process, process->interpreter.expected));
    } else if (status < 0) {
        handle_failure(process, status);
    }
}

void process_execute(Process *process, const Listing *listing, const Line *line, size_t start_bytes)
{
    const char *text = line->text + start_bytes;
    Statement statement;
    process->interpreter.line = *line;
    process->interpreter.listing = listing;
    process->interpreter.verb = line->verb;
    if (start_bytes > 0 && !verb_find(text, &process->interpreter.verb, &statement.diagnostic)) {
        statement.diagnostic.offset_bytes += start_bytes;
        fail_run(process, &statement.diagnostic);
        return;
    }
    Status status = STATUS_SUCCESS;
    if (line->typed) {
        statement_load(&statement, line->typed);
    } else {
        statement_read(&statement, process->interpreter.verb, text, process->interpreter.place,
                       &process->interpreter.scope);
    }
    if (!statement.has_failed) {
        process->interpreter.expects = statement.expects;
        process->interpreter.expected = statement.expected;
        status = process->interpreter.verb->run(process, &statement);
    }
    if (statement.has_failed) {
        statement.diagnostic.offset_bytes += start_bytes;
        fail_run(process, &statement.diagnostic);
    } else {
        check_result(process, status);
    }
    statement_free(&statement);
}

static bool is_live(const Process *process)
{
    const Cursor *cursor = &process->interpreter.cursor;
    return cursor->program && cursor->program->live &&
           cursor->position.track >= TRACK_FIRST_APPLICATION;
}

static bool waits_for_statements(Process *process)
{
    const Cursor *cursor = &process->interpreter.cursor;
    Program *program = cursor->program;
    uint64_t retry_ps = NEVER_PS;
    if (!is_live(process) || cursor->next < cursor->end ||
        (!process->script->end.is_interrupted &&
         program->live->is_ready(program, process, &retry_ps))) {
        return false;
    }
    if (retry_ps > process_now_ps(process)) {
        process_sleep(process, retry_ps, NULL);
    }
    return true;
}

static void advance(Process *process)
{
    Cursor *cursor = &process->interpreter.cursor;
    Step *step = process->interpreter.step;
    const Line *line = NULL;
    Error error;
    if (step) {
        process->interpreter.step = NULL;
        check_result(process, step(process));
    } else if (waits_for_statements(process)) {
        return;
    } else if (!cursor_peek(cursor, &line, &error)) {
        timebase_fail(process_sim(process)->time, &error);
    } else if (line) {
        Listing *listing = listing_retain(cursor->listing);
        cursor->next++;
        process_execute(process, listing, line, 0);
        listing_release(listing);
    } else {
        process->interpreter.state = PROCESS_ENDED;
        script_review_end(process->script);
    }
}

void process_run(Process *process)
{
    const Sim *sim = process_sim(process);
    while (process->interpreter.state == PROCESS_RUNNING && !sim->time->failed &&
           !sim->time->ended) {
        advance(process);
        callback_invoke(is_live(process) ? process->script->after_live_statement
                                         : process->script->after_statement);
    }
}

static void timer_fired(void *context)
{
    Process *process = context;
    process->interpreter.state = PROCESS_RUNNING;
    process_run(process);
}

void interpreter_init(Process *process, unsigned place)
{
    process->interpreter =
        (Interpreter){place, .scope = {.builtins = builtin_variables, .context = process},
                      .operation.completed = {operation_completed, process}};
    timer_init(&process->interpreter.timer, process_sim(process), timer_fired, process);
}

void interpreter_halt(Interpreter *interpreter)
{
    operation_reset(&interpreter->operation);
    timer_cancel(&interpreter->timer);
    interpreter->state = PROCESS_HALTED;
    interpreter->step = NULL;
}

void interpreter_fini(Interpreter *interpreter)
{
    cursor_close(&interpreter->cursor);
    scope_free(&interpreter->scope);
}
