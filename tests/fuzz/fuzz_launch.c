/* Whatever a launched program asks, it is refused or becomes statements whose values are in range.
 */
#include <string.h>

#include "tests/fuzz/fuzz.h"
#include "workloads/launch/requests.h"

static void check_step(const LaunchStep *step, Size window)
{
    ListingBuilder out = {0};
    Listing *listing = NULL;
    Error error;
    REQUIRE(step->image_count <= LAUNCH_MAX_IMAGES && step->image_count != 1);
    REQUIRE(step->kind == STEP_PASS || step->frames <= 16);
    REQUIRE(step->kind != STEP_WAIT || step->frames > 0);
    REQUIRE(step->gpu_ps <= LONGEST_WORK_PS ||
            (step->kind == STEP_PRESENT && step->gpu_ps == NEVER_PS));
    REQUIRE(step->kind != STEP_PRESENT ||
            (step->size.width == window.width && step->size.height == window.height));
    step_emit(&out, step);
    REQUIRE(listing_finish(&out, &listing, &error) && listing);
    listing_release(listing);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    const Size window = {64, 48};
    Requests requests = {.has_given_cpu = size & 1, .has_given_gpu = size & 2};
    for (size_t at = 0; at + sizeof(LaunchRequest) <= size; at += sizeof(LaunchRequest)) {
        LaunchRequest request;
        LaunchStep step;
        memcpy(&request, data + at, sizeof request);
        if (!request_refusal(&request)) {
            requests_take(&requests, &request, window, &step);
            check_step(&step, window);
        }
    }
    return 0;
}
