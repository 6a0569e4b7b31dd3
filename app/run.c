/* flipsim run */
#include "app/commands.h"
#include "app/session.h"
#include "traces/scenarios.h"

static Workload *start(Machine *machine, const Options *options, void *scenario, Error *error)
{
    const ApplicationConfig *application = &options->application;
    if (application->tearing && application->sync_interval != 0) {
        fputs("flipsim: --tearing has no effect unless the sync interval is 0\n", stderr);
    }
    return ((const Scenario *)scenario)->start(machine, application, error);
}

ExitStatus run_command(const Options *options, Error *error)
{
    const Scenario *scenario =
        scenario_find(options->operand ? options->operand : DEFAULT_SCENARIO, error);
    if (!scenario) {
return EXIT_BAD_INPUT;
}
Scenario chosen = *scenario;
return exit_status(session_run(options, &(SessionInput){.name = chosen.name, .start = start, .context = &chosen}, error));
}
