/*
 * The host's cost of 10,000 allocations and 100 contexts under paging pressure, against a tenth of
 * both. Each context does the same work in either, so the ratio should be near 10.
 */
#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <time.h>

#include "tests/driver/rig.h"

enum {
    SURFACES_A_CONTEXT = 100,
    BUFFERS_A_CONTEXT = 100,
    COPIES_A_BUFFER = 4,
    REPEATS = 5,
};

typedef struct Client {
    Device *device;
    Allocation *surfaces[SURFACES_A_CONTEXT];
} Client;

static double processor_s(void)
{
    return (double)clock() / CLOCKS_PER_SEC;
}

/* Of 4 to 16 KiB. */
static void create_surface(Client *client, uint32_t index, Random *random)
{
    const AllocationDesc desc = {32, 32 * (1 + random_below(random, 4)), .format = FORMAT_B8G8R8A8};
    REQUIRE(device_create_allocation(client->device, desc, &client->surfaces[index]) ==
            STATUS_SUCCESS);
}

static void submit_buffer(Client *client, Random *random)
{
    const uint32_t replaced = random_below(random, SURFACES_A_CONTEXT);
    allocation_release(client->surfaces[replaced]);
    create_surface(client, replaced, random);
    for (uint32_t i = 0; i < COPIES_A_BUFFER; i++) {
        Allocation *target = client->surfaces[random_below(random, SURFACES_A_CONTEXT)];
        Allocation *source = client->surfaces[random_below(random, SURFACES_A_CONTEXT)];
        device_copy(client->device, target, rect_at(0, 0, 4, 4), source, (Point){4, 4});
    }
    REQUIRE(device_flush(client->device) == STATUS_SUCCESS);
}

static void run_clients(Rig *rig, Client *clients, uint32_t count)
{
    Random random = {1};
    for (Client *client = clients; client < clients + count; client++) {
        client->device = rig_device(rig, PRIORITY_APPLICATION);
        for (uint32_t i = 0; i < SURFACES_A_CONTEXT; i++) {
            create_surface(client, i, &random);
        }
    }
    for (uint32_t round = 1; round <= BUFFERS_A_CONTEXT; round++) {
        for (uint32_t i = 0; i < count; i++) {
            submit_buffer(&clients[i], &random);
        }
        for (uint32_t i = 0; round % 4 == 0 && i < count; i++) {
            REQUIRE(BLOCKING(device_finish, clients[i].device) == STATUS_SUCCESS);
        }
    }
    for (Client *client = clients; client < clients + count; client++) {
        for (uint32_t i = 0; i < SURFACES_A_CONTEXT; i++) {
            allocation_release(client->surfaces[i]);
        }
        device_destroy(client->device);
    }
}

/* Beside the screen's share, video memory is about a third of the surfaces' size. */
static double measure_s(uint32_t count)
{
    char settings[96];
    snprintf(settings, sizeof settings, "memory.video_mib=%u memory.system_mib=512",
             1 + 3 * count / 10);
    double best_s = INFINITY;
    Counters counters;
    for (uint32_t i = 0; i < REPEATS; i++) {
        Rig *rig = rig_create(settings);
        Client *clients = calloc(count, sizeof *clients);
        REQUIRE(clients);
        const double start_s = processor_s();
        run_clients(rig, clients, count);
        best_s = fmin(best_s, processor_s() - start_s);
        counters = *rig->sim->counters;
        free(clients);
        rig_destroy(rig);
    }
    printf("| %u | %u | %.0f | %.0f | %.1f |\n", count, count * SURFACES_A_CONTEXT,
           (double)counters.evictions, (double)counters.split_buffers, 1e3 * best_s);
    return best_s;
}

static void compare_sizes(void)
{
    printf("\n| Contexts | Allocations | Evictions | Splits | Host ms |\n|---|---|---|---|---|\n");
    const double small_s = measure_s(10);
    printf("\nRatio: %.1f\n", measure_s(100) / small_s);
}

int main(void)
{
    static const TestCase cases[] = {TEST(compare_sizes)};
    return RUN_TESTS(cases);
}
