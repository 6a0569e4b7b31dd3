#include "workloads/scenario/run_end.h"

#include "workloads/scenario/script.h"

void script_review_end(void *context)
{
    Script *script = context;
    Sim *sim = &script->machine->sim;
    bool all_ended = script->main.interpreter.state == PROCESS_ENDED;
    bool all_settled = all_ended || script->main.interpreter.is_endless;
    LIST_FOR_EACH(Process, process, &script->processes, link) {
        all_ended &= process->interpreter.state == PROCESS_ENDED;
        all_settled &=
            process->interpreter.state == PROCESS_ENDED || process->interpreter.is_endless;
        if (!all_settled) {
            return;
        }
    }
    if (all_ended && script->setup->ends_with_script) {
        script_stop(script);
    } else if (all_settled && sim_now_ps(sim) >= script->end.least_ps &&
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
    script->end.is_cut_short = script->end.is_interrupted = true;
    timebase_end_at(sim->time, sim_now_ps(sim));
}

void script_plan_end(Script *script, uint64_t user_ps, bool is_interactive)
{
    Sim *sim = &script->machine->sim;
    const uint64_t own_ps = script->setup->duration_ps;
    const uint64_t duration_ps = user_ps ? user_ps : own_ps;
    script->end.is_cut_short = user_ps > 0 && (own_ps == 0 || user_ps < own_ps);
    script->end.least_ps = duration_ps == 0 && !is_interactive
                               ? sim->probes->pictures_from_ps + DEFAULT_DURATION_PS
                               : NEVER_PS;
    timer_init(&script->end.review, sim, script_review_end, script);
    if (script->end.least_ps != NEVER_PS) {
        timer_arm(&script->end.review, script->end.least_ps);
    }
    timebase_end_at(sim->time, duration_ps ? duration_ps : NEVER_PS);
}
