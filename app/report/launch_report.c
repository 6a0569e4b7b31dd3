#include "app/report/launch_report.h"

#include <string.h>
#include <sys/wait.h>

#include "app/report/json.h"

static const char *source_of(bool is_given)
{
    return is_given ? "given" : "measured";
}

void print_launch(FILE *out, const Report *report)
{
    const LaunchState *launch = report->launch;
    if (!launch) {
        return;
    }
    fprintf(out, "CPU times are %s and GPU times %s", source_of(launch->has_given_cpu),
            source_of(launch->has_given_gpu));
    if (launch->lost_s > 0) {
        fprintf(out,
                ". The host could not keep up, or the viewer held it: simulated time fell %.2f s\n"
                "behind, so a program that reads the clock ran too fast. Try a smaller --mode, or "
                "--timing-only",
                launch->lost_s);
    } else if (!launch->has_given_cpu) {
        fputs("; the host kept up", out);
    }
    fputc('\n', out);
}

json_t *json_with_launch(json_t *document, const Report *report)
{
    const LaunchState *launch = report->launch;
    return launch ? json_with_member(
                        document, "launch",
                        json_pack("{ss ss sb sf}", "cpu_times", source_of(launch->has_given_cpu),
                                  "gpu_times", source_of(launch->has_given_gpu), "host_kept_up",
                                  launch->lost_s == 0, "host_behind_s", launch->lost_s))
                  : document;
}

bool launch_went_well(const LaunchState *launch, const char *name, Error *error)
{
    const int status = launch->wait_status;
    const char *frames = launch->present_count ? "the results cover the run until then"
                                               : "it never presented a frame";
    if (launch->fault) {
        return FAIL(error, "%.200s sent %s; %s", name, launch->fault, frames);
    }
    if (launch->has_lost_device) {
        return FAIL(error, "%.200s lost its simulated device, and was ended; %s", name, frames);
    }
    if (WIFSIGNALED(status)) {
        return FAIL(error, "%.200s was ended by a signal (%s); %s", name,
                    strsignal(WTERMSIG(status)), frames);
    }
    if (WEXITSTATUS(status) != 0) {
        return FAIL(error, "%.200s exited with status %d; %s", name, WEXITSTATUS(status), frames);
    }
    return launch->present_count > 0 || FAIL(error,
                                             "%.200s never presented a frame; launch sees only "
                                             "Vulkan, so have the program use that",
                                             name);
}
