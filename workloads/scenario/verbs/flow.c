/* Blocks, variables and waiting. */
#include "workloads/scenario/verbs/frames.h"
#include "workloads/scenario/verbs/verbs.h"

#define BACKLOG_POLL_PS (100 * PS_PER_US)

typedef struct RepeatArgs {
    uint64_t count;
    Name counter;
} RepeatArgs;

static const Line *current_line(const Process *process)
{
    return &process->interpreter.cursor.listing->lines[process->interpreter.cursor.next - 1];
}

static void set_counter(Process *process, const Loop *loop)
{
    Symbol *symbol = *loop->counter.text
                         ? symbols_find(&process->interpreter.scope.variables, &loop->counter)
                         : NULL;
    if (symbol) {
        symbol->number = (double)loop->done;
    }
}

static Status repeat(Process *process, Statement *statement)
{
    const RepeatArgs *args = statement_arguments(statement);
    Cursor *cursor = &process->interpreter.cursor;
    if (args->count == 0) {
        cursor->next = current_line(process)->partner + 1;
        return STATUS_SUCCESS;
    }
    Loop *loop = &cursor->loops[cursor->loop_count++];
    *loop = (Loop){cursor->next - 1, args->count, 0, args->counter};
    set_counter(process, loop);
    if (args->count == UINT64_MAX && !process->interpreter.is_endless) {
        process->interpreter.is_endless = true;
        script_review_end(process->script);
    }
    return STATUS_SUCCESS;
}

static bool is_spinning(Process *process)
{
    Script *script = process->script;
    const uint64_t now_ms = process_now_ps(process) / PS_PER_MS;
    script->iterations = now_ms == script->iterations_ms ? script->iterations + 1 : 1;
    script->iterations_ms = now_ms;
    return script->iterations > script->max_iterations;
}

/* A loop that outruns the GPU would otherwise fill the host's memory with DMA buffers. */
static Status wait_out_backlog(Process *process)
{
    const Device *device = process->app.presenter.device;
    return device && context_is_backlogged(device->context)
               ? process_sleep(process, process_now_ps(process) + BACKLOG_POLL_PS, wait_out_backlog)
               : STATUS_SUCCESS;
}

static Status end(Process *process, Statement *statement)
{
    Cursor *cursor = &process->interpreter.cursor;
    Loop *loop = cursor->loop_count > 0 ? &cursor->loops[cursor->loop_count - 1] : NULL;
    if (!loop || loop->opener != current_line(process)->partner) {
        return STATUS_SUCCESS;
    }
    if (is_spinning(process)) {
        return statement_fail(statement, NULL,
                              "loops have turned %u times in a simulated millisecond; put a "
                              "`wait` or a `present` in this one",
                              low_dword(process->script->max_iterations));
    }
    if (++loop->done == loop->count) {
        cursor->loop_count--;
    } else {
        cursor->next = loop->opener + 1;
        set_counter(process, loop);
    }
    return wait_out_backlog(process);
}

static Status skip_block(Process *process, Statement *statement)
{
    (void)statement;
    process->interpreter.cursor.next = current_line(process)->partner + 1;
    return STATUS_SUCCESS;
}

static Status branch(Process *process, Statement *statement)
{
    return *(double *)statement_arguments(statement) != 0 ? STATUS_SUCCESS
                                                          : skip_block(process, statement);
}

static Status assign(Statement *statement, Scope *scope, const char *directory)
{
    (void)directory;
    for (size_t i = 0; i < MAX(statement->rest_count, 1); i++) {
        const Word *word = statement->rest_count ? statement->rest[i] : NULL;
        double value = 0;
        Name name;
        Error error;
        if (!word || !word->name) {
            return statement_fail(
                statement, word, "give NAME = FORMULA%s",
                word && *word->value == '-'
                    ? "; to subtract, put a blank on both sides of the minus, or on neither"
                    : "");
        }
        if (!type_real.parse(&(Parameter){0}, word->value, scope, &value, &error)) {
            return statement_fail_word(statement, word, word->name, &error);
        }
        if (!type_new_variable.parse(NULL, word->name, scope, &name, &error)) {
            return statement_fail(statement, word, "%s", error.text);
        }
        symbols_find(&scope->variables, &name)->number = value;
    }
    return STATUS_SUCCESS;
}

static Status let(Process *process, Statement *statement)
{
    return assign(statement, &process->interpreter.scope, NULL);
}

/* Each limit is cleared once it is met, so that a restart goes on with the wait that it was in. */
static Status wait_for_limits(Process *process)
{
    WaitLimits *limits = &process->app.frame.limits;
    Status status =
        limits->frames ? frames_wait_for_latency(process, limits->frames) : STATUS_SUCCESS;
    if (status == STATUS_SUCCESS && limits->rendering && process_chain(process)) {
        limits->frames = 0;
        status = swap_chain_wait_for_gpu(process_chain(process), limits->rendering,
                                         &process->interpreter.operation);
    }
    if (status == STATUS_SUCCESS && limits->flushes) {
        limits->frames = limits->rendering = 0;
        status = frames_wait_for_flushes(process, limits->flushes);
    }
    return process_await(process, status, wait_for_limits);
}

static Status wait(Process *process, Statement *statement)
{
    const WaitArgs *args = statement_arguments(statement);
    const bool is_timed = args->duration_ps != NEVER_PS || args->until_ps != NEVER_PS;
    const bool is_counted = args->frames || args->rendering || args->flushes;
    if (is_timed == is_counted) {
        return statement_fail(statement, NULL,
                              "give a time, or else any of frames=, rendering= and flushes=");
    }
    if (is_counted) {
        const bool is_overridden =
            args->frames > 1 && process_is_overridden(process, CONFIG_BIT(frame_latency));
        FrameState *frame = &process->app.frame;
        frame->limits.frames = is_overridden ? process_config(process).frame_latency : args->frames;
        frame->limits.rendering = args->rendering;
        frame->limits.flushes = args->flushes;
        return wait_for_limits(process);
    }
    const uint64_t after_ps =
        process_now_ps(process) + (args->duration_ps == NEVER_PS ? 0 : args->duration_ps);
    return process_sleep(process, MAX(after_ps, args->until_ps == NEVER_PS ? 0 : args->until_ps),
                         NULL);
}

static Status start(Process *process, Statement *statement, bool is_application)
{
    Script *script = process->script;
    const ProcessDesc *args = statement_arguments(statement);
    ProcessDesc desc = *args;
    const ConfigChange change = config_change(&desc.config, statement->given);
    const uint32_t opener = process->interpreter.cursor.next - 1;
    if (desc.stream.output >= script->machine->desktop.output_count) {
        return statement_fail(
            statement, statement_word(statement, "monitor"),
            "there is no monitor %u; they count from 0, and `monitor` attaches one more",
            desc.stream.output);
    }
    if (script->process_count >= MAX_PROCESSES) {
        return statement_fail(statement, NULL, "a run takes at most %d applications",
                              MAX_PROCESSES);
    }
    config_apply(&desc.config, &change);
    script->declared |= change.given;
    desc.is_application = is_application;
    desc.has_identity = statement_gives(statement, &args->stream.process_id);
    desc.stream.opens_ps = statement_gives(statement, &args->stream.opens_ps)
                               ? desc.stream.opens_ps
                               : process_now_ps(process);
    skip_block(process, statement);
    Process *child = NULL;
    const Status status = script_add_process(script, &desc, &child);
    return status == STATUS_SUCCESS ? process_begin(child, process->interpreter.cursor.listing,
                                                    opener, &process->interpreter.scope.variables)
                                    : status;
}

static Status start_application(Process *process, Statement *statement)
{
    return start(process, statement, true);
}

static Status start_process(Process *process, Statement *statement)
{
    return start(process, statement, false);
}

static Status use(Process *process, Statement *statement)
{
    const ConfigChange change = config_change(statement_arguments(statement), statement->given);
    config_apply(&process->app.config, &change);
    frames_follow_path(process);
    return STATUS_SUCCESS;
}

static Status follow_track(Process *process, Statement *statement)
{
    Script *script = process->script;
    if (process->interpreter.cursor.program || process->device_loss.body) {
        return statement_fail(
            statement, NULL,
            "only an application with restart=off goes on in a track, and only once");
    }
    cursor_open_track(&process->interpreter.cursor, script->program,
                      *(uint32_t *)statement_arguments(statement), script->recorder);
    return STATUS_SUCCESS;
}

static Status refuse_track(Statement *statement, Scope *scope, const char *directory)
{
    (void)scope, (void)directory;
    return statement_fail(statement, NULL,
                          "only a trace has tracks; `flipsim dump` writes them out");
}

static const Choice priorities[] = {{"low", (uint32_t)PRIORITY_BELOW_NORMAL},
                                    {"normal", PRIORITY_APPLICATION},
                                    {"high", PRIORITY_ABOVE_NORMAL},
                                    {0}};

#define DESC(member) offsetof(ProcessDesc, member)

/* clang-format off */
#define PROCESS_PARAMETERS                                                                                               \
    {"name", &type_text, DESC(stream.application), "The name that reports and messages use", .flags = SUBJECT},          \
    {"monitor", &type_count, DESC(stream.output), "The monitor whose refreshes pace the program, counted from 0 "        \
     "(default 0)", .most = MAX_OUTPUTS - 1},                                                                            \
    {"priority", &type_choice, DESC(priority), "The GPU scheduling priority (default normal)", .choices = priorities},   \
    {"restart", &type_flag, DESC(restarts), .meaning = "Whether the block starts again after its device is removed "     \
     "(default on)"},                                                                                                   \
    {"vital", &type_flag, DESC(is_vital), .meaning = "With restart=off, the removal of its device ends the run as "     \
     "`stop` does, and not as an error"}

static const ProcessDesc default_process = {
    DEFAULT_APPLICATION_MEMBERS, {.runtime = "DXGI", .closes_ps = NEVER_PS}, PRIORITY_APPLICATION, .restarts = true};

const Verb flow_verbs[] = {
    [VERB_WAIT] = {"wait", "Sleeps for a time, or until enough frames or flushes have finished", IN_PROCESS, wait,
     PARAMETERS(
         {"for", &type_time, offsetof(WaitArgs, duration_ps), "The length of the sleep", .flags = POSITIONAL},
         {"until", &type_time, offsetof(WaitArgs, until_ps), .meaning = "The time to sleep until, from the start of "
          "the run"},
         {"frames", &type_count, offsetof(WaitArgs, frames), "Waits until the window has fewer than this many frames "
          "outstanding; 1 waits for them all", .least = 1, MAX_FRAME_LATENCY},
         {"rendering", &type_count, offsetof(WaitArgs, rendering), "Waits until the GPU has fewer than this many of "
          "the window's frames to finish", .least = 1, UINT32_MAX},
         {"flushes", &type_count, offsetof(WaitArgs, flushes), "Waits until fewer than this many `flush` statements "
          "are unfinished", .least = 1, MAX_FLUSHES}),
     DEFAULTS(WaitArgs, .duration_ps = NEVER_PS, .until_ps = NEVER_PS)},
    [VERB_APPLICATION] = {"application", "Starts a program that runs the block beside the other programs. The "
     "command line's "
     "options and the viewer's keys apply to it, and its frames are reported", IN_MAIN, start_application,
     PARAMETERS(PROCESS_PARAMETERS,
         {"pid", &type_count, DESC(stream.process_id), .meaning = "The process ID that reports give; by default "
          "applications are numbered from 1"},
         {"address", &type_address, DESC(stream.swap_chain_address), .meaning = "The swap chain address that "
          "reports give (default 0); it applies only with `pid`"},
         {"runtime", &type_verbatim, DESC(stream.runtime), .meaning = "The graphics runtime that reports give "
          "(default DXGI)"},
         {"opens", &type_time, DESC(stream.opens_ps), .meaning = "The time from which the frame rate is counted; by "
          "default when the application starts"},
         {"closes", &type_time, DESC(stream.closes_ps), .meaning = "The time up to which the frame rate is counted; by "
          "default the end of the run"}),
     .defaults = &default_process, sizeof default_process, .takes_config = true, .block = BLOCK_PROCESS},
    [VERB_PROCESS] = {"process", "Starts a background program that runs the block beside the other programs. The "
     "command line's options do "
     "not apply to it, and its frames are not reported", IN_MAIN, start_process, PARAMETERS(PROCESS_PARAMETERS),
     .defaults = &default_process, sizeof default_process, .takes_config = true, .block = BLOCK_PROCESS},
    [VERB_USE] = {"use", "Changes this application's settings. Those of format, size and rotation apply to its next "
     "window",
     IN_PROCESS, use, .takes_config = true},
    [VERB_REPEAT] = {"repeat", "Runs the block a number of times, or for ever", IN_PROCESS, repeat, PARAMETERS(
         {"count", &type_wide, offsetof(RepeatArgs, count), "The number of iterations; by default there is no limit",
          .flags = POSITIONAL},
         {"as", &type_new_variable, offsetof(RepeatArgs, counter), .meaning = "A variable that counts the "
          "iterations from 0"}),
     DEFAULTS(RepeatArgs, .count = UINT64_MAX), .block = BLOCK_LOOP},
    [VERB_IF] = {"if", "Runs the block if a condition is true", IN_PROCESS, branch,
     PARAMETERS({"condition", &type_real, 0, "A formula, which is true unless it is 0", .flags = SUBJECT}),
     .block = BLOCK_IF},
    [VERB_ELSE] = {"else", "Begins the block that runs when the condition of its `if` is false", IN_PROCESS,
     skip_block, .block = BLOCK_ELSE},
    [VERB_END] = {"end", "Ends the innermost block", IN_PROCESS, end, .block = BLOCK_END},
    [VERB_LET] = {"let", "Sets variables. An application starts with a copy of those set before it", IN_PROCESS, let,
     .rest = "NAME=FORMULA...", .check = assign},
    [VERB_TRACK] = {"track", "Continues an application with the statements of another track. Only a trace has tracks",
     IN_APPLICATION, follow_track, PARAMETERS(
         {"number", &type_count, 0, "The number of the track", SUBJECT, .least = TRACK_FIRST_APPLICATION,
          TRACK_LIMIT - 1}),
     .check = refuse_track},
    {0},
};
/* clang-format on */
