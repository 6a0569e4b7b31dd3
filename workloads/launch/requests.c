#include "workloads/launch/requests.h"

#include "driver/kernel/present_queue.h"

/* Longer work would look like a hang to the simulated kernel. */
#define LONGEST_WORK_NS UINT64_C(1000000000)

enum {
    MAX_FRAME_SUBMISSIONS = 256
};

const char *request_refusal(const LaunchRequest *request)
{
    if (request->version != LAUNCH_VERSION) {
        return "a request of another version";
    }
    if (request->kind >= LAUNCH_KIND_COUNT || request->mode >= LAUNCH_MODE_COUNT) {
        return "an unknown request";
    }
    return request->kind == LAUNCH_OPEN && (request->image_count < LAUNCH_MIN_IMAGES ||
                                            request->image_count > LAUNCH_MAX_IMAGES)
               ? "a number of images that the surface does not offer"
               : NULL;
}

static bool sizes_match(Size a, Size b)
{
    return a.width == b.width && a.height == b.height;
}

/* The window opens at the first acquire, so that a swap chain that is stale at once costs nothing.
 */
static LaunchStatus acquire(Requests *requests, const LaunchRequest *request, Size window,
                            LaunchStep *step)
{
    const ChainShape chain = requests->chain;
    if (chain.image_count == 0 || !sizes_match(chain.size, window)) {
        return LAUNCH_OUT_OF_DATE;
    }
    step->kind = STEP_ACQUIRE;
    if (!sizes_match(chain.size, requests->window.size) ||
        chain.image_count != requests->window.image_count) {
        step->image_count = chain.image_count;
        step->has_window = requests->window.image_count > 0;
        requests->window = chain;
    }
    step->has_given_cpu = requests->has_given_cpu;
    step->begins_frame = !requests->frame_is_begun;
    /* With given times nothing would pass while a program polls, so it waits too. */
    if (request->may_wait || requests->has_given_cpu) {
        step->frames = chain.image_count - 1 - MIN(request->frames, chain.image_count - 2);
    }
    requests->has_acquired = requests->frame_is_begun = true;
    return LAUNCH_OK;
}

static LaunchStatus present(Requests *requests, const LaunchRequest *request, LaunchStep *step)
{
    if (!requests->has_acquired) {
        return LAUNCH_OUT_OF_DATE;
    }
    step->kind = STEP_PRESENT;
    step->gpu_ps = requests->has_given_gpu ? NEVER_PS : requests->merged_ns * PS_PER_NS;
    step->mode = request->mode;
    step->size = requests->window.size;
    requests->frame_is_begun = false;
    requests->present_count++;
    requests->submission_count = 0;
    requests->merged_ns = 0;
    return LAUNCH_OK;
}

/* Only a Present is held back, so without a limit a program could queue work until memory ran out.
 */
static void submit(Requests *requests, const LaunchRequest *request, LaunchStep *step)
{
    const uint64_t gpu_ns = MIN(request->gpu_ns, LONGEST_WORK_NS);
    if (!requests->has_acquired || requests->has_given_gpu) {
        return;
    }
    if (requests->submission_count == MAX_FRAME_SUBMISSIONS) {
        requests->merged_ns = MIN(requests->merged_ns + gpu_ns, LONGEST_WORK_NS);
        return;
    }
    requests->submission_count++;
    step->kind = STEP_WORK;
    step->gpu_ps = gpu_ns * PS_PER_NS;
}

LaunchStatus requests_take(Requests *requests, const LaunchRequest *request, Size window,
                           LaunchStep *step)
{
    *step = (LaunchStep){.kind = STEP_PASS};
    switch (request->kind) {
    case LAUNCH_OPEN:
    case LAUNCH_CLOSE:
        requests->chain = (ChainShape){{request->width, request->height},
                                       request->kind == LAUNCH_OPEN ? request->image_count : 0};
        requests->has_acquired = false;
        return LAUNCH_OK;
    case LAUNCH_ACQUIRE:
        return acquire(requests, request, window, step);
    case LAUNCH_PRESENT:
        return present(requests, request, step);
    case LAUNCH_WORK:
        submit(requests, request, step);
        return LAUNCH_OK;
    case LAUNCH_WAIT:
        step->kind = request->frames < MAX_FRAME_LATENCY ? STEP_WAIT : STEP_PASS;
        step->frames = request->frames + 1;
        return LAUNCH_OK;
    default:
        return LAUNCH_OK;
    }
}
