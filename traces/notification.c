#include "traces/notification.h"

#include "traces/supervisor.h"

#define FIRST_AFTER_PS (2 * PS_PER_S)
#define SHOWN_FOR_PS (2 * PS_PER_S)
#define HIDDEN_FOR_PS (4 * PS_PER_S)

enum {
    GRID_COLUMNS = 32,
    GRID_ROWS = 9,
    CELLS_ACROSS_SCREEN = 64,
};

/* A panel with an icon and three lines for text, in grid cells. Colours are premultiplied. */
static const struct {
    Rect cells;
    uint32_t color;
} shapes[] = {
    {{0, 0, GRID_COLUMNS, GRID_ROWS}, 0xc0101418},
    {{2, 2, 7, 7}, 0xff3fa7ff},
    {{9, 2, 22, 3}, 0xffffffff},
    {{9, 4, 30, 5}, 0xe0a0a4a8},
    {{9, 6, 26, 7}, 0xe0a0a4a8},
};

static Status draw(Presenter *presenter, int32_t cell)
{
    Allocation *target = NULL;
    Status status = swap_chain_back_buffer(presenter_chain(presenter), &target);
    for (size_t i = 0; status == STATUS_SUCCESS && i < COUNT_OF(shapes); i++) {
        const Rect cells = shapes[i].cells;
        const Rect rect = {cells.left * cell, cells.top * cell, cells.right * cell,
                           cells.bottom * cell};
        status = device_fill(presenter->device, target, rect, shapes[i].color);
    }
    return status == STATUS_SUCCESS
               ? presenter_present(presenter, (PresentArgs){.sync_interval = 1})
               : status;
}

static Status show(Notification *notification)
{
    const Rect screen = machine_screen(notification->machine);
    const int32_t cell = MIN(screen.right, screen.bottom) / CELLS_ACROSS_SCREEN;
    const int32_t right = screen.right - 2 * cell;
    const int32_t bottom = screen.bottom - 2 * cell;
    const PresenterDesc desc = {
        .rect = {right - GRID_COLUMNS * cell, bottom - GRID_ROWS * cell, right, bottom},
        .translucent = true,
        .buffers = {.buffer_count = MIN_FLIP_BUFFERS},
    };
    const Status status = presenter_open(&notification->presenter, notification->machine, &desc);
    return status == STATUS_SUCCESS ? draw(&notification->presenter, cell) : status;
}

static void come_or_go(void *context)
{
    Notification *notification = context;
    if (presenter_chain(&notification->presenter)) {
        presenter_close(&notification->presenter);
        timer_arm_after(&notification->timer, HIDDEN_FOR_PS);
    } else {
        const Status status = show(notification);
        const bool shown = supervisor_check(notification->machine, notification->presenter.device,
                                            status, "the notification");
        timer_arm_after(&notification->timer, shown ? SHOWN_FOR_PS : HIDDEN_FOR_PS);
    }
}

void notification_start(Notification *notification, Machine *machine)
{
    *notification = (Notification){.machine = machine};
    timer_init(&notification->timer, machine_sim(machine), come_or_go, notification);
    timer_arm_after(&notification->timer, FIRST_AFTER_PS);
}

void notification_stop(Notification *notification)
{
    timer_cancel(&notification->timer);
    presenter_close(&notification->presenter);
}
