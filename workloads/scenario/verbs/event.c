/* What happens to the whole machine. */
#include <string.h>

#include "display/registers.h"
#include "workloads/scenario/verbs/verbs.h"

const Choice fault_choices[] = {
#define X(id, name) {name, INJECT_##id},
    INJECTION_KINDS(X)
#undef X
        {0},
};

/* A panel with an icon and three lines for text. Its colours are premultiplied. */
static const char popup_text[] = "process popup\n"
                                 "let c = floor(min(width, height) / 64)\n"
                                 "window 32*c,9*c at=width-34*c,height-11*c translucent\n"
                                 "fill 0xc0101418\n"
                                 "fill 0xff3fa7ff rect=2*c,2*c,5*c,5*c\n"
                                 "fill 0xffffffff rect=9*c,2*c,13*c,c\n"
                                 "fill 0xe0a0a4a8 rect=9*c,4*c,21*c,c\n"
                                 "fill 0xe0a0a4a8 rect=9*c,6*c,17*c,c\n"
                                 "present\n"
                                 "end\n";

static Status show_popup(Script *script)
{
    ProcessDesc desc = {DEFAULT_APPLICATION, {.application = "the notification"}, .restarts = true};
    char *text = strdup(popup_text);
    Listing *listing = NULL;
    uint32_t line_count = 0;
    Error unused;
    desc.config.buffers = MIN_FLIP_BUFFERS;
    Status status = text && listing_parse(text, NULL, &line_count, &listing, &unused)
                        ? script_add_process(script, &desc, &script->popup)
                        : STATUS_NO_MEMORY;
    if (status == STATUS_SUCCESS) {
        status = process_begin(script->popup, listing, 0, &(Symbols){0});
    }
    listing_release(listing);
    return status;
}

static Status set_popup(Script *script, bool shown)
{
    if (!shown && script->popup) {
        script_remove_process(script, script->popup);
        script->popup = NULL;
    }
    return shown && !script->popup ? show_popup(script) : STATUS_SUCCESS;
}

Status machine_event_apply(Script *script, const MachineEvent *event)
{
    Machine *machine = script->machine;
    switch (event->kind) {
    case MACHINE_EVENT_OVERRIDE: {
        const ConfigChange change = config_change(&event->override.config, event->override.given);
        config_merge(&script->overrides, &change);
        script_override_api(script);
        break;
    }
    case MACHINE_EVENT_POPUP:
        return set_popup(script, event->shows_popup);
    case MACHINE_EVENT_VRR:
        compositor_set_refresh_range(&machine->desktop.outputs[event->vrr.monitor].compositor,
                                     event->vrr.range);
        break;
    case MACHINE_EVENT_LOAD:
        background_set_rate(&machine->cards[0]->background, event->load_gb_s);
        break;
    }
    return STATUS_SUCCESS;
}

static Status override(Process *process, Statement *statement)
{
    const ApplicationConfig *config = statement_arguments(statement);
    const MachineEvent event = {MACHINE_EVENT_OVERRIDE, .override = {*config, statement->given}};
    return machine_event_apply(process->script, &event);
}

static Status popup(Process *process, Statement *statement)
{
    const bool *shown = statement_arguments(statement);
    process->script->events.popup_count += process->interpreter.place == IN_EVENT;
    return machine_event_apply(process->script,
                               &(MachineEvent){MACHINE_EVENT_POPUP, .shows_popup = *shown});
}

static bool parse_vrr_range(const Parameter *parameter, const char *text, Scope *scope, void *value,
                            Error *error)
{
    RefreshRange *range = value;
    *range = (RefreshRange){0};
    return spells(text, strlen(text), "off") ||
           (type_range.parse(parameter, text, scope, range, error) &&
            (range->least_hz < range->most_hz || FAIL(error, "give the lower rate first")));
}

static void write_vrr_range(const Parameter *parameter, const void *value, TextBuffer *out)
{
    const RefreshRange *range = value;
    (void)parameter;
    text_buffer_print(out, range->most_hz > 0 ? "%s-%s" : "off",
                      text_from_number(range->least_hz).text,
                      text_from_number(range->most_hz).text);
}

static const ValueType type_vrr_range = {"LOW-HIGH or off", sizeof(RefreshRange), parse_vrr_range,
                                         write_vrr_range};

static Status vrr(Process *process, Statement *statement)
{
    const VrrChange *change = statement_arguments(statement);
    if (change->monitor >= process->script->machine->desktop.output_count) {
        return statement_fail(statement, statement_word(statement, "monitor"),
                              "there is no monitor %u; they count from 0", change->monitor);
    }
    return machine_event_apply(process->script, &(MachineEvent){MACHINE_EVENT_VRR, .vrr = *change});
}

static Status load(Process *process, Statement *statement)
{
    const double *gb_s = statement_arguments(statement);
    return machine_event_apply(process->script,
                               &(MachineEvent){MACHINE_EVENT_LOAD, .load_gb_s = *gb_s});
}

static Status inject(Process *process, Statement *statement)
{
    injector_inject(&process->script->machine->injector,
                    *(uint32_t *)statement_arguments(statement));
    return STATUS_SUCCESS;
}

static Status stop(Process *process, Statement *statement)
{
    (void)statement;
    script_stop(process->script);
    return STATUS_SUCCESS;
}

/* clang-format off */
const Verb event_verbs[] = {
    [VERB_AT] = {"at", "Runs an event statement or an `expect` at a given time. It may stand anywhere outside the "
     "blocks",
     IN_EVENTS, .parameters = PARAMETERS(
         {"time", &type_time, 0, "The time to run the statement, from the start of the run", .flags = SUBJECT}),
     .rest = "STATEMENT"},
    [VERB_OVERRIDE] = {"override", "Changes every application's settings, from its next frame", ANYWHERE, override,
     .takes_config = true},
    [VERB_POPUP] = {"popup", "Shows or hides a translucent notification", ANYWHERE, popup,
     .parameters = PARAMETERS({"shown", &type_flag, 0, "Whether the notification is shown", .flags = SUBJECT})},
    [VERB_VRR] = {"vrr", "Turns variable refresh on or off. The mode's rate stays the highest", ANYWHERE, vrr,
     .parameters = PARAMETERS(
         {"range", &type_vrr_range, offsetof(VrrChange, range), "The range of refresh rates in Hz, or off for a "
          "fixed rate",
          SUBJECT, .least = HEAD_MIN_REFRESH_HZ, HEAD_MAX_REFRESH_HZ + 1},
         {"monitor", &type_count, offsetof(VrrChange, monitor), "The monitor to change, counted from 0 (default 0)",
          .most = MAX_OUTPUTS - 1})},
    [VERB_LOAD] = {"load", "Sets the first card's background memory traffic", ANYWHERE, load,
     .parameters = PARAMETERS({"gb-s", &type_real, 0, "The rate of the traffic, in GB/s", SUBJECT, .most = 10000})},
    [VERB_INJECT] = {"inject", "Injects a [fault](../model/kernel.md#injecting-faults) now", ANYWHERE, inject,
     .parameters = PARAMETERS({"kind", &type_choice, 0, "The kind of fault", SUBJECT, .choices = fault_choices})},
    [VERB_STOP] = {"stop", "Ends the run", ANYWHERE, .run = stop},
    {0},
};
/* clang-format on */
