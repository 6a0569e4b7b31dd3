#include "traces/still.h"

#include <math.h>

#define MOUSE_PERIOD_PS (8 * PS_PER_MS)

enum {
    POINTER_SIDE = 32,
    ARROW_ROWS = 20,
};

Status backdrop_start(Backdrop *backdrop, Machine *machine)
{
    Presenter *presenter = &backdrop->presenter;
    const PresenterDesc desc = {machine_screen(machine), .at_the_back = true, .path = PATH_COMPOSED,
                                .buffers.buffer_count = MIN_FLIP_BUFFERS};
    Allocation *target = NULL;
    Status status = presenter_open(presenter, machine, &desc);
    if (status == STATUS_SUCCESS) {
        status = desktop_create(presenter->device, desc.rect, &backdrop->desktop);
    }
    if (status == STATUS_SUCCESS) {
        status = swap_chain_back_buffer(presenter_chain(presenter), &target);
    }
    if (status == STATUS_SUCCESS) {
        status = desktop_draw(backdrop->desktop, target, 0);
    }
    return status == STATUS_SUCCESS
               ? presenter_present(presenter, (PresentArgs){.sync_interval = 1})
               : status;
}

void backdrop_stop(Backdrop *backdrop)
{
    desktop_destroy(backdrop->desktop);
    backdrop->desktop = NULL;
    presenter_close(&backdrop->presenter);
}

static Status draw_arrow(Presenter *presenter)
{
    Allocation *target = NULL;
    Status status = swap_chain_back_buffer(presenter_chain(presenter), &target);
    if (status == STATUS_SUCCESS) {
        status = device_fill(presenter->device, target, allocation_rect(target), 0);
    }
    for (int32_t y = 0; status == STATUS_SUCCESS && y < ARROW_ROWS; y++) {
        const int32_t right = MIN(y * 3 / 4 + 1, 3 * (ARROW_ROWS - y));
        status = device_fill(presenter->device, target, (Rect){0, y, right, y + 1}, 0xff000000);
        if (status == STATUS_SUCCESS && right > 3) {
            status =
                device_fill(presenter->device, target, (Rect){1, y, right - 2, y + 1}, 0xffffffff);
        }
    }
    return status == STATUS_SUCCESS
               ? presenter_present(presenter, (PresentArgs){.sync_interval = 1})
               : status;
}

static Point place_at(const Machine *machine, double time_s)
{
    const Rect screen = machine_screen(machine);
    return (Point){(int32_t)(screen.right * (0.5 + 0.4 * sin(1.1 * time_s))),
                   (int32_t)(screen.bottom * (0.5 + 0.4 * sin(0.7 * time_s)))};
}

static void wander(void *context)
{
    Pointer *pointer = context;
    Machine *machine = pointer->presenter.machine;
    pointer->presenter.window.position =
        place_at(machine, from_ps(machine_sim(machine)->now_ps, PS_PER_S));
    compositor_windows_changed(machine_compositor(machine));
    timer_arm_after(&pointer->move, MOUSE_PERIOD_PS);
}

Status pointer_start(Pointer *pointer, Machine *machine, bool wanders)
{
    const Point place = place_at(machine, 0);
    const PresenterDesc desc = {rect_at(place.x, place.y, POINTER_SIDE, POINTER_SIDE),
                                .translucent = true, .is_cursor = true,
                                .buffers.buffer_count = MIN_FLIP_BUFFERS};
    const Status status = presenter_open(&pointer->presenter, machine, &desc);
    timer_init(&pointer->move, machine_sim(machine), wander, pointer);
    if (status == STATUS_SUCCESS && wanders) {
        timer_arm_after(&pointer->move, MOUSE_PERIOD_PS);
    }
    return status == STATUS_SUCCESS ? draw_arrow(&pointer->presenter) : status;
}

void pointer_stop(Pointer *pointer)
{
    timer_cancel(&pointer->move);
    presenter_close(&pointer->presenter);
}
