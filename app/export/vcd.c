#include "app/export/vcd.h"

#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

#include "dmaengine/packets.h"
#include "flipsim/version.h"
#include "sim/node.h"
#include "sim/plane.h"

#define FLIP_PULSE_PS PS_PER_US

/* X(id, name, bits) */
#define CARD_SIGNALS(X)                    \
    X(GRAPHICS_BUSY, "graphics_busy", 1)   \
    X(RENDER_BUSY, "render_busy", 1)       \
    X(BLIT_BUSY, "blit_busy", 1)           \
    X(COPY_BUSY, "copy_busy", 1)           \
    X(DEPTH_BUSY, "depth_busy", 1)         \
    X(COPY_NODE_BUSY, "copy_node_busy", 1) \
    X(COMPOSING, "composing", 1)           \
    X(OPCODE, "opcode", 8)                 \
    X(INTERRUPT, "interrupt", 1)           \
    X(IRQ_PENDING, "irq_status", 20)

#define HEAD_SIGNALS(X)               \
    X(VBLANK, "vblank", 1)            \
    X(VSYNC, "vsync", 1)              \
    X(REFRESH, "refresh", 32)         \
    X(FLIP, "flip", 1)                \
    X(TORN, "torn", 1)                \
    X(FIFO_EMPTY, "fifo_empty", 1)    \
    X(FIFO0, "fifo_bytes", 24)        \
    X(FIFO1, "plane1_fifo_bytes", 24) \
    X(FIFO2, "plane2_fifo_bytes", 24) \
    X(FIFO3, "plane3_fifo_bytes", 24) \
    X(FIFO4, "cursor_fifo_bytes", 24)

typedef enum Signal {
#define X(id, name, bits) SIGNAL_##id,
    CARD_SIGNALS(X)
    HEAD_SIGNALS(X)
#undef X
        SIGNAL_COUNT
} Signal;

_Static_assert((int)SIGNAL_RENDER_BUSY == ENGINE_RENDER && (int)SIGNAL_DEPTH_BUSY == ENGINE_DEPTH,
               "an engine is its signal");
_Static_assert(SIGNAL_FIFO0 + PLANE_COUNT == SIGNAL_COUNT, "each plane has a signal");
_Static_assert(MAX_CARDS <= MAX_OUTPUTS, "there is room for the values of each card");

static const struct {
    const char *name;
    unsigned bits;
} signals[SIGNAL_COUNT] = {
#define X(id, name, bits) {name, bits},
    CARD_SIGNALS(X) HEAD_SIGNALS(X)
#undef X
};

typedef struct Wire {
    uint32_t owner; /* the index of the card or the monitor that the signal belongs to */
    Signal signal;
} Wire;

typedef struct Change {
    uint64_t time_ps;
    Wire wire;
    uint32_t value;
} Change;

struct Vcd {
    Run *run;
    Probe probe;
    FILE *out;
    uint64_t written_ps;
    uint32_t values[MAX_OUTPUTS][SIGNAL_COUNT];
    Change coming[4 * MAX_OUTPUTS]; /* edges that are known ahead, soonest last; one for each wire
                                       and value */
    size_t coming_count;
};

static void write_code(const Vcd *vcd, Wire wire)
{
    fprintf(vcd->out, "%c%c", 'A' + (int)wire.owner, 'a' + (int)wire.signal);
}

static void write_value(const Vcd *vcd, Wire wire, uint32_t value)
{
    if (signals[wire.signal].bits == 1) {
        fputc(value ? '1' : '0', vcd->out);
    } else {
        fputc('b', vcd->out);
        for (int bit = value ? 31 - __builtin_clz(value) : 0; bit >= 0; bit--) {
            fputc('0' + (int)(value >> bit & 1), vcd->out);
        }
        fputc(' ', vcd->out);
    }
    write_code(vcd, wire);
    fputc('\n', vcd->out);
}

static void write_change(Vcd *vcd, Change change)
{
    uint32_t *value = &vcd->values[change.wire.owner][change.wire.signal];
    if (*value == change.value) {
        return;
    }
    if (change.time_ps > vcd->written_ps) {
        vcd->written_ps = change.time_ps;
        fprintf(vcd->out, "#%" PRIu64 "\n", change.time_ps);
    }
    *value = change.value;
    write_value(vcd, change.wire, change.value);
}

static void catch_up(Vcd *vcd, uint64_t time_ps)
{
    while (vcd->coming_count > 0 && vcd->coming[vcd->coming_count - 1].time_ps <= time_ps) {
        write_change(vcd, vcd->coming[--vcd->coming_count]);
    }
}

static void set(Vcd *vcd, uint64_t time_ps, Wire wire, uint32_t value)
{
    catch_up(vcd, time_ps);
    write_change(vcd, (Change){time_ps, wire, value});
}

static void set_later(Vcd *vcd, uint64_t time_ps, Wire wire, uint32_t value)
{
    size_t kept = 0;
    for (size_t i = 0; i < vcd->coming_count; i++) {
        const Change *other = &vcd->coming[i];
        if (other->value != value || memcmp(&other->wire, &wire, sizeof wire) != 0) {
            vcd->coming[kept++] = *other;
        }
    }
    vcd->coming_count = kept + 1;
    for (; kept > 0 && vcd->coming[kept - 1].time_ps <= time_ps; kept--) {
        vcd->coming[kept] = vcd->coming[kept - 1];
    }
    vcd->coming[kept] = (Change){time_ps, wire, value};
}

static void on_engine(Vcd *vcd, const ProbeEvent *event)
{
    const EngineRecord *record = event->engine;
    const bool is_copy_node = record->engine == ENGINE_COMMAND && record->node == NODE_COPY;
    set(vcd, event->time_ps,
        (Wire){event->card, is_copy_node ? SIGNAL_COPY_NODE_BUSY : (Signal)record->engine},
        record->busy);
    if (record->engine == ENGINE_BLIT) {
        set(vcd, event->time_ps, (Wire){event->card, SIGNAL_COMPOSING},
            record->busy && record->for_compositor);
    }
}

static void on_blank(Vcd *vcd, const ProbeEvent *event)
{
    const BlankRecord *blank = event->blank;
    set(vcd, event->time_ps, (Wire){event->monitor, SIGNAL_VBLANK}, 1);
    set(vcd, event->time_ps, (Wire){event->monitor, SIGNAL_REFRESH}, low_dword(blank->refresh));
    set_later(vcd, blank->sync_ps, (Wire){event->monitor, SIGNAL_VSYNC}, 1);
    set_later(vcd, blank->sync_end_ps, (Wire){event->monitor, SIGNAL_VSYNC}, 0);
    set_later(vcd, blank->active_ps, (Wire){event->monitor, SIGNAL_VBLANK}, 0);
}

/* Under variable refresh the blank begins here, and lasts until the next refresh has begun. */
static void on_scanout(Vcd *vcd, const ProbeEvent *event)
{
    set(vcd, event->time_ps, (Wire){event->monitor, SIGNAL_VBLANK}, 1);
    for (Signal signal = SIGNAL_TORN; signal < SIGNAL_COUNT; signal++) {
        set(vcd, event->time_ps, (Wire){event->monitor, signal}, 0);
    }
}

static void on_flip(Vcd *vcd, const ProbeEvent *event)
{
    const FlipRecord *flip = event->flip;
    set(vcd, flip->time_ps, (Wire){event->monitor, SIGNAL_FLIP}, 1);
    set_later(vcd, flip->time_ps + FLIP_PULSE_PS, (Wire){event->monitor, SIGNAL_FLIP}, 0);
    if (flip->torn_line >= 0) {
        set(vcd, flip->time_ps, (Wire){event->monitor, SIGNAL_TORN}, 1);
    }
}

static void receive(void *context, const ProbeEvent *event)
{
    Vcd *vcd = context;
    if (event->type == PROBE_FIFO_LEVEL) {
        const LevelRecord *level = event->level;
        set(vcd, level->time_ps, (Wire){event->monitor, SIGNAL_FIFO0 + level->plane},
            level->level_bytes);
        set(vcd, level->time_ps, (Wire){event->monitor, SIGNAL_FIFO_EMPTY},
            level->level_bytes == 0);
    } else if (event->type == PROBE_ENGINE) {
        on_engine(vcd, event);
    } else if (event->type == PROBE_PACKET && event->packet->node == NODE_GRAPHICS) {
        set(vcd, event->time_ps, (Wire){event->card, SIGNAL_OPCODE}, event->packet->packet->opcode);
    } else if (event->type == PROBE_INTERRUPT) {
        set(vcd, event->time_ps, (Wire){event->card, SIGNAL_INTERRUPT}, event->interrupts != 0);
        set(vcd, event->time_ps, (Wire){event->card, SIGNAL_IRQ_PENDING}, event->interrupts);
    } else if (event->type == PROBE_BLANK) {
        on_blank(vcd, event);
    } else if (event->type == PROBE_SCANOUT) {
        on_scanout(vcd, event);
    } else if (event->type == PROBE_FLIP) {
        on_flip(vcd, event);
    }
}

static void declare(const Vcd *vcd, Wire wire, uint32_t unused)
{
    (void)unused;
    fprintf(vcd->out, "$var wire %u ", signals[wire.signal].bits);
    write_code(vcd, wire);
    fprintf(vcd->out, " %s", signals[wire.signal].name);
    if (signals[wire.signal].bits > 1) {
        fprintf(vcd->out, " [%u:0]", signals[wire.signal].bits - 1);
    }
    fputs(" $end\n", vcd->out);
}

/* Writes every wire, either as a declaration or with its first value. */
static void write_wires(const Vcd *vcd, bool declares)
{
    const uint32_t card_count = run_card_count(vcd->run);
    for (uint32_t scope = 0; scope < card_count + run_monitor_count(vcd->run); scope++) {
        const bool is_card = scope < card_count;
        const uint32_t index = is_card ? scope : scope - card_count;
        if (declares) {
            fprintf(vcd->out, "$scope module %s%u $end\n", is_card ? "card" : "monitor", index);
        }
        for (Signal signal = is_card ? 0 : SIGNAL_VBLANK;
             signal < (is_card ? SIGNAL_VBLANK : SIGNAL_COUNT); signal++) {
            (declares ? declare : write_value)(vcd, (Wire){index, signal}, 0);
        }
        fputs(declares ? "$upscope $end\n" : "", vcd->out);
    }
}

Vcd *vcd_attach(Run *run, FILE *out)
{
    Vcd *vcd = calloc(1, sizeof *vcd);
    if (vcd) {
        *vcd = (Vcd){run, {.receive = receive, .context = vcd}, .out = out};
        run_attach(run, &vcd->probe);
        fputs("$version flipsim " FS_VERSION
              " $end\n$timescale 1ps $end\n$scope module flipsim $end\n",
              out);
        write_wires(vcd, true);
        fputs("$upscope $end\n$enddefinitions $end\n#0\n$dumpvars\n", out);
        write_wires(vcd, false);
        fputs("$end\n", out);
    }
    return vcd;
}

void vcd_close(Vcd *vcd)
{
    if (!vcd) {
        return;
    }
    const uint64_t now_ps = run_now_ps(vcd->run);
    catch_up(vcd, now_ps);
    if (now_ps > vcd->written_ps) {
        fprintf(vcd->out, "#%" PRIu64 "\n", now_ps);
    }
    probe_detach(&vcd->probe);
    free(vcd);
}
