#include "api/machine.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "api/listener.h"
#include "board/machine_files.h"
#include "board/monitor_request.h"
#include "display/edid/edid.h"
#include "driver/handles/refusal.h"

typedef struct ApiMachine {
    Host host;
    Machine *machine;
    ApiOrigin *origin; /* NULL if the machine is borrowed */
    Probe probe;
    Listener listener;
    FsScreen screens[MAX_CARDS][MAX_HEADS]; /* with no width until the first refresh has ended */
} ApiMachine;

static ApiMachine *find(FsMachine machine)
{
    return object_find(machine, OBJECT_MACHINE);
}

Machine *api_machine(FsMachine machine)
{
    return find(machine) ? find(machine)->machine : NULL;
}

/*
 * A query made from a probe callback may be refused. Its message is dropped, so that the callback
 * cannot change the machine's state.
 */
static void receive(void *context, const ProbeEvent *event)
{
    ApiMachine *self = context;
    if (event->type == PROBE_DRIVER_MESSAGE) {
        if (is_in_probe_callback()) {
            return;
        }
        snprintf(self->host.message.text, sizeof self->host.message.text, "%s", event->message);
        self->host.message_count++;
    } else if (event->type == PROBE_SCANOUT) {
        self->screens[event->card][event->scanout->head] = screen_from_scanout(event->scanout);
    }
    if (self->listener.mask && !self->host.is_in_probe_callback) {
        self->host.is_in_probe_callback = true;
        listener_notify(&self->listener, event);
        self->host.is_in_probe_callback = false;
    }
}

static void destroy(Object *object)
{
    ApiMachine *self = (ApiMachine *)object;
    probe_detach(&self->probe);
    host_fini(&self->host);
    machine_destroy(self->origin ? self->machine : NULL);
    free(self->origin);
    free(self);
}

FsResult api_machine_borrow(Machine *borrowed, FsMachine *machine)
{
    ApiMachine *self = calloc(1, sizeof *self);
    if (!self) {
        return FS_ERR_OUTOFMEMORY;
    }
    self->machine = borrowed;
    host_init(&self->host, &borrowed->sim, &borrowed->streams, &borrowed->desktop, destroy);
    self->probe = (Probe){.receive = receive, .context = self};
    probe_attach(self->host.sim->probes, &self->probe);
    return object_get_handle(&self->host.object, machine);
}

FsResult api_machine_create(const MachineConfig *config, const char *name, FsMachine *machine,
                            Error *error)
{
    ApiOrigin *origin = calloc(1, sizeof *origin);
    error_set(error, NO_MEMORY_TEXT);
    Machine *made = origin ? machine_create(config, error) : NULL;
    const FsResult result = made     ? api_machine_borrow(made, machine)
                            : origin ? FS_ERR_NOTAVAILABLE
                                     : FS_ERR_OUTOFMEMORY;
    if (result != FS_OK) {
        machine_destroy(made);
        free(origin);
        return result;
    }
    origin->config = *config;
    origin->config.miniport_path = NULL; /* the caller may free it */
    snprintf(origin->name, sizeof origin->name, "%s", name);
    find(*machine)->origin = origin;
    return FS_OK;
}

const ApiOrigin *api_machine_origin(FsMachine machine)
{
    return find(machine) ? find(machine)->origin : NULL;
}

static bool read_request(const FsMonitorDesc *desc, MonitorRequest *request, Error *error)
{
    memset(request, 0, sizeof *request);
    return monitor_request_parse_mode(request, desc->mode, error) &&
           (!desc->edid_path || edid_load(desc->edid_path, &request->edid, error));
}

static bool configure(const FsMachineDesc *desc, MachineConfig *config, Error *error)
{
    const FsMonitorDesc *first = desc->monitor_count > 0 ? desc->monitors : &(FsMonitorDesc){0};
    if (!first || first->card != 0 || desc->monitor_count > MAX_OUTPUTS) {
        return FAIL(error, "give up to %d monitors, the first of them on card 0", MAX_OUTPUTS);
    }
    MonitorRequest request;
    config->timing_only = desc->timing_only;
    const uint32_t monitor_count = MAX(desc->monitor_count, 1);
    config->monitor_count = monitor_count;
    bool valid = machine_load_with(desc->machine, desc->settings, &config->settings, error);
    for (uint32_t i = 0; valid && i < monitor_count; i++) {
        config->monitors[i].card = first[i].card;
        valid = read_request(&first[i], &request, error) &&
                monitor_configure(&config->monitors[i], &request, DEFAULT_SCREEN_SIZE, error);
    }
    return valid;
}

FsResult fs_machine_create_with_miniport(const FsMachineDesc *desc, const char *library_path,
                                         FsMachine *machine, FsMessage *why_not)
{
    const char *refusal = !machine                 ? "give a place for the handle"
                          : is_in_probe_callback() ? IN_PROBE_CALLBACK_TEXT
                                                   : NULL;
    MachineConfig *config = refusal ? NULL : calloc(1, sizeof *config);
    Error error;
    FsResult result = refusal || config ? FS_ERR_INVALIDCALL : FS_ERR_OUTOFMEMORY;
    error_set(&error, "%s", refusal ? refusal : NO_MEMORY_TEXT);
    if (machine) {
        *machine = 0;
    }
    if (config && configure(desc ? desc : &(FsMachineDesc){0}, config, &error)) {
        config->miniport_path = library_path;
        result = api_machine_create(config, desc && desc->machine ? desc->machine : DEFAULT_MACHINE,
                                    machine, &error);
    }
    api_set_message(why_not, result == FS_OK ? "" : error.text);
    free(config);
    return result;
}

FsResult fs_machine_create(const FsMachineDesc *desc, FsMachine *machine, FsMessage *why_not)
{
    return fs_machine_create_with_miniport(desc, NULL, machine, why_not);
}

FsResult core_machine_advance(FsMachine machine, uint64_t duration_ns, Operation *operation)
{
    ApiMachine *self = find(machine);
    if (!self) {
        return FS_ERR_INVALIDCALL;
    }
    self->host.is_used = true;
    Sim *sim = self->host.sim;
    if (!operation->is_restarted &&
        (duration_ns > LATEST_NS || sim_now_ps(sim) / PS_PER_NS + duration_ns > LATEST_NS)) {
        return refuse(&self->host, "Advance", "time ends after a million seconds");
    }
    const Status status = operation_sleep(operation, sim, duration_ns * PS_PER_NS);
    return status == STATUS_TIMEOUT
               ? refuse_with(&self->host, FS_ERR_DRIVERINTERNALERROR, "Advance",
                             sim->time->failed ? sim->time->failure.text : "the run has ended")
               : result_of(status);
}

FsResult fs_machine_get_time(FsMachine machine, uint64_t *time_ns)
{
    const ApiMachine *self = find(machine);
    if (!self || !time_ns) {
        return FS_ERR_INVALIDCALL;
    }
    *time_ns = sim_now_ps(self->host.sim) / PS_PER_NS;
    return FS_OK;
}

void api_explain_failure(Host *host, uint64_t earlier_count, const char *call, FsResult result)
{
    if (host->message_count == earlier_count) {
        snprintf(host->message.text, sizeof host->message.text, "%s: %s%s", fs_result_name(result),
                 call,
                 result == FS_ERR_INVALIDCALL ? ": check its handles, pointers and values" : "");
    }
}

void api_set_message(FsMessage *message, const char *text)
{
    if (message) {
        snprintf(message->text, sizeof message->text, "%.*s", (int)sizeof message->text - 1, text);
    }
}

FsResult fs_machine_get_message(FsMachine machine, FsMessage *message)
{
    const ApiMachine *self = find(machine);
    if (!self || !message) {
        return FS_ERR_INVALIDCALL;
    }
    const Timebase *time = self->host.sim->time;
    api_set_message(message, time->failed ? time->failure.text : self->host.message.text);
    return FS_OK;
}

FsResult fs_machine_get_counter(FsMachine machine, const char *name, uint64_t *value)
{
    const Machine *found = api_machine(machine);
    if (!found || !name || !value) {
        return FS_ERR_INVALIDCALL;
    }
    *value = 0;
    machine_catch_up(found);
    for (uint32_t card = 0; card < found->card_count; card++) {
        if (!fabric_add_counter(&found->cards[card]->fabric, name, value)) {
            return FS_ERR_NOTFOUND;
        }
    }
    return FS_OK;
}

FsResult core_machine_inject(FsMachine machine, const char *kind)
{
    ApiMachine *self = find(machine);
    InjectionPlan plan = {0};
    Error error;
    if (!self || !kind || strchr(kind, '@') || is_in_probe_callback()) {
        return FS_ERR_INVALIDCALL;
    }
    if (!injection_plan_add(&plan, kind, &error)) {
        return refuse(&self->host, "Inject", error.text);
    }
    self->host.is_used = true;
    injector_inject(&self->machine->injector, plan.injections[0].kind);
    return FS_OK;
}

FsResult fs_machine_set_probe(FsMachine machine, uint32_t mask, FsProbeCallback *callback,
                              void *context)
{
    ApiMachine *self = find(machine);
    if (!self || is_in_probe_callback()) {
        return FS_ERR_INVALIDCALL;
    }
    if (mask & ~(uint32_t)FS_PROBE_ALL || (mask && !callback)) {
        return refuse(&self->host, "SetProbe", "give a mask of FS_PROBE_ bits, and a callback");
    }
    self->listener = (Listener){mask, callback, context};
    self->machine->probes.wants_detail = mask & FS_PROBE_MINIPORT_CALL;
    return FS_OK;
}

FsResult fs_machine_get_screen(FsMachine machine, uint32_t adapter, FsScreen *screen)
{
    const ApiMachine *self = find(machine);
    if (!self || !screen || adapter >= self->host.desktop->output_count) {
        return FS_ERR_INVALIDCALL;
    }
    const Output *output = &self->host.desktop->outputs[adapter];
    *screen = self->screens[output->card][output->head];
    return screen->width > 0 ? FS_OK : FS_ERR_NOTFOUND;
}
