#include "board/monitor_layout.h"

/* The rectangles must share an edge. A corner is not enough. */
static bool rects_touch(Rect a, Rect b)
{
    const Rect common = rect_intersection(a, b);
    return rect_is_well_ordered(common) && (rect_width(common) > 0 || rect_height(common) > 0);
}

/* The first monitor that no chain of neighbours joins to the first, or else `count`. */
static uint32_t first_disconnected(const Rect *rects, uint32_t count)
{
    uint32_t joined = 1;
    for (uint32_t round = 1; round < count; round++) {
        for (uint32_t from = 0; from < count; from++) {
            for (uint32_t to = 0; joined >> from & 1 && to < count; to++) {
                joined |= rects_touch(rects[from], rects[to]) ? 1U << to : 0;
            }
        }
    }
    return (uint32_t)__builtin_ctz(~joined);
}

static bool place(const MonitorConfig *monitor, uint32_t index, Rect *rects, Error *error)
{
    const Rect last = rects[index - 1];
    const Point at = monitor->placed ? monitor->position : (Point){last.right, last.top};
    const Size size = {monitor->mode.horizontal.active, monitor->mode.vertical.active};
    if (MIN(at.x, at.y) < INT16_MIN || (int64_t)at.x + size.width - 1 > INT16_MAX ||
        (int64_t)at.y + size.height - 1 > INT16_MAX) {
        return FAIL(error, "monitor %u leaves the desktop; keep its coordinates from %d to %d",
                    index + 1, INT16_MIN, INT16_MAX);
    }
    rects[index] = rect_at(at.x, at.y, size.width, size.height);
    for (uint32_t other = 0; other < index; other++) {
        if (rects_meet(rects[index], rects[other])) {
            return FAIL(error,
                        "monitor %u at " RECT_FORMAT " overlaps monitor %u at " RECT_FORMAT
                        "; move it aside",
                        index + 1, RECT_VALUES(rects[index]), other + 1, RECT_VALUES(rects[other]));
        }
    }
    return true;
}

uint32_t monitors_on_card(const MachineConfig *config, uint32_t card)
{
    uint32_t count = 0;
    for (uint32_t i = 0; i < config->monitor_count; i++) {
        count += config->monitors[i].card == card;
    }
    return count;
}

static bool check_card(const MachineConfig *config, uint32_t card, Error *error)
{
    if (card >= MAX_CARDS || (card > 0 && monitors_on_card(config, card - 1) == 0)) {
        return FAIL(error, "card %u: number the cards from 0 to at most %d, with no gaps", card,
                    MAX_CARDS - 1);
    }
    return monitors_on_card(config, card) <= MAX_HEADS ||
           FAIL(error, "card %u has only %d heads; attach a monitor to another card", card,
                MAX_HEADS);
}

bool monitor_layout(const MachineConfig *config, Rect rects[MAX_OUTPUTS], Error *error)
{
    if (config->monitor_count == 0 || config->monitor_count > MAX_OUTPUTS) {
        return FAIL(error, "a machine takes from 1 to %d monitors", MAX_OUTPUTS);
    }
    const uint32_t count = config->monitor_count;
    rects[0] = timing_screen(&config->monitors[0].mode);
    for (uint32_t i = 1; i < count; i++) {
        if (!check_card(config, config->monitors[i].card, error) ||
            !place(&config->monitors[i], i, rects, error)) {
            return false;
        }
    }
    const uint32_t adrift = first_disconnected(rects, count);
    return adrift == count ||
           FAIL(error,
                "monitor %u at " RECT_FORMAT " is not joined to the first at " RECT_FORMAT
                "; monitors must touch along an edge",
                adrift + 1, RECT_VALUES(rects[adrift]), RECT_VALUES(rects[0]));
}
