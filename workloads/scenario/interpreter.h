/* A process's position in its program, and the stepping that runs statements until one waits. */
#ifndef WORKLOADS_SCENARIO_INTERPRETER_H
#define WORKLOADS_SCENARIO_INTERPRETER_H

#include "driver/kernel/operation.h"
#include "workloads/scenario/cursor.h"

/* A continuation, which runs the rest of a statement that had to wait. */
typedef Status Step(Process *process);

typedef enum ProcessState {
    PROCESS_RUNNING,
    PROCESS_SLEEPING,
    PROCESS_BLOCKED, /* until its operation completes */
    PROCESS_HALTED,  /* by a failure, until it starts again */
    PROCESS_ENDED,
} ProcessState;

typedef struct Interpreter {
    unsigned place; /* IN_MAIN, IN_APPLICATION or IN_EVENT */
    Cursor cursor;
    Scope scope;
    ProcessState state;
    bool is_endless; /* the run does not wait for it to end */
    Timer timer;

    /* These describe the statement in progress. */
    const Verb *verb;
    const Listing *listing;
    Line line;
    bool expects;
    Status expected;
    Step *step;
    Operation operation;
} Interpreter;

void interpreter_init(Process *process, unsigned place);
void interpreter_fini(Interpreter *interpreter);

/* Abandons the statement in progress, and runs no more. */
void interpreter_halt(Interpreter *interpreter);

/* Runs statements until one waits. */
void process_run(Process *process);

/* Runs one statement. If it is text, it begins `start_bytes` into the line. */
void process_execute(Process *process, const Listing *listing, const Line *line,
                     size_t start_bytes);

/* A verb or a step returns this to sleep. `step` follows, and may be NULL. */
Status process_sleep(Process *process, uint64_t until_ps, Step *step);

/*
 * A verb or a step returns this with a call's result. After STATUS_PENDING, `retry` makes the call
 * again.
 */
Status process_await(Process *process, Status status, Step *retry);

/*
 * A verb or a step returns this to end the run, for an error in the scenario that lies in no one
 * word.
 */
Status process_fail(Process *process, const char *why);

#endif
