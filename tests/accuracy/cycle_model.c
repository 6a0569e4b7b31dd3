#include "tests/accuracy/cycle_model.h"

#include <stdlib.h>
#include <string.h>

#include "tests/support/harness.h"

enum {
    MAX_RANKS = 4,
    MAX_BANKS = 128,
    MAX_WAITING = 64,
    LONGEST_WINDOW = 32,
    CLOSED = -1,
};

typedef enum Command {
    READ,
    WRITE,
    ACTIVATE,
    PRECHARGE,
    COMMAND_COUNT
} Command;

typedef enum Relation {
    SAME_BANK,
    SAME_GROUP,
    SAME_RANK,
    OTHER_RANK,
    RELATION_COUNT
} Relation;

typedef struct Request {
    uint32_t bank;
    int32_t row;
    Command command;
    uint64_t *done_cycle;
} Request;

typedef struct Queue {
    uint32_t count;
    Request requests[MAX_WAITING];
} Queue;

typedef struct Bank {
    uint32_t rank, group;
    int32_t open_row;
    uint32_t accesses;
    int64_t legal[COMMAND_COUNT];
    Queue queue;
} Bank;

typedef struct Rank {
    int64_t activates[LONGEST_WINDOW]; /* the latest first */
    uint32_t open_banks;
} Rank;

struct CycleModel {
    Settings s;
    int64_t spacing[COMMAND_COUNT][COMMAND_COUNT][RELATION_COUNT];
    int64_t cycle;
    Queue reads, writes;
    uint32_t draining, in_banks;
    uint32_t bank_count, last_served;
    uint32_t refreshes_due, refreshes_done;
    double ma_cycles;
    Totals totals;
    Rank ranks[MAX_RANKS];
    Bank banks[MAX_BANKS];
};

static void space(CycleModel *model, Command from, Command to, int64_t bank, int64_t group,
                  int64_t rank, int64_t other_rank)
{
    const int64_t cycles[] = {bank, group, rank, other_rank};
    memcpy(model->spacing[from][to], cycles, sizeof cycles);
}

static void fill_spacing(CycleModel *model, const Settings *s)
{
    const bool grouped = s->dram_bank_groups > 1;
    const int64_t burst = s->dram_burst_cycles;
    const int64_t ccd_s = MAX(burst, s->dram_tccd_s);
    const int64_t ccd_l = grouped ? MAX(burst, s->dram_tccd_l) : ccd_s;
    const int64_t written = s->dram_cwl + burst;
    const int64_t wtr_l = written + (grouped ? s->dram_twtr_l : s->dram_twtr_s);
    const int64_t rtw = s->dram_cl + burst + s->dram_trtrs - s->dram_cwl;
    space(model, READ, READ, ccd_l, ccd_l, ccd_s, burst + s->dram_trtrs);
    space(model, WRITE, WRITE, ccd_l, ccd_l, ccd_s, burst);
    space(model, READ, WRITE, rtw, rtw, rtw, rtw);
    space(model, WRITE, READ, wtr_l, wtr_l, written + s->dram_twtr_s,
          written + s->dram_trtrs - s->dram_cl);
    space(model, ACTIVATE, ACTIVATE, s->dram_tras + s->dram_trp,
          grouped ? s->dram_trrd_l : s->dram_trrd_s, s->dram_trrd_s, 0);
    space(model, PRECHARGE, PRECHARGE, 0, s->dram_tppd, s->dram_tppd, 0);
    space(model, ACTIVATE, READ, s->dram_trcd_read, 0, 0, 0);
    space(model, ACTIVATE, WRITE, s->dram_trcd_write, 0, 0, 0);
    space(model, ACTIVATE, PRECHARGE, s->dram_tras, 0, 0, 0);
    space(model, READ, PRECHARGE, s->dram_trtp, 0, 0, 0);
    space(model, WRITE, PRECHARGE, written + s->dram_twr, 0, 0, 0);
    space(model, PRECHARGE, ACTIVATE, s->dram_trp, 0, 0, 0);
}

CycleModel *cycle_model_create(const Settings *s)
{
    const uint32_t banks_per_rank = s->dram_bank_groups * s->dram_banks_per_group;
    REQUIRE(s->dram_channels == 1 && s->dram_ranks * banks_per_rank <= MAX_BANKS);
    REQUIRE(MAX(s->dram_read_queue, s->dram_write_buffer) <= MAX_WAITING);
    CycleModel *model = calloc(1, sizeof *model);
    REQUIRE(model);
    model->s = *s;
    model->bank_count = s->dram_ranks * banks_per_rank;
    fill_spacing(model, s);
    for (uint32_t i = 0; i < model->bank_count; i++) {
        model->banks[i].rank = i / banks_per_rank;
        model->banks[i].group = i / s->dram_banks_per_group;
        model->banks[i].open_row = CLOSED;
    }
    for (size_t i = 0; i < (size_t)MAX_RANKS * LONGEST_WINDOW; i++) {
        model->ranks[i / LONGEST_WINDOW].activates[i % LONGEST_WINDOW] = INT32_MIN;
    }
    return model;
}

void cycle_model_destroy(CycleModel *model)
{
    free(model);
}

static uint32_t take_field(uint64_t *address, uint32_t values)
{
    const uint32_t field = (uint32_t)(*address % values);
    *address /= values;
    return field;
}

bool cycle_model_offer(CycleModel *model, uint64_t address, bool write, uint64_t *done_cycle)
{
    const Settings *s = &model->s;
    Queue *queue = write ? &model->writes : &model->reads;
    if (queue->count == (write ? s->dram_write_buffer : s->dram_read_queue)) {
        return false;
    }
    const bool interleaved = s->dram_mapping == DRAM_MAPPING_GROUPS_INTERLEAVED;
    take_field(&address, interleaved ? 64 : s->dram_row_bytes);
    const uint32_t group = take_field(&address, s->dram_bank_groups);
    take_field(&address, interleaved ? s->dram_row_bytes / 64 : 1);
    const uint32_t bank = take_field(&address, s->dram_banks_per_group);
    const uint32_t rank = take_field(&address, s->dram_ranks);
    Request *request = &queue->requests[queue->count++];
    request->bank = (rank * s->dram_bank_groups + group) * s->dram_banks_per_group + bank;
    request->row = (int32_t)take_field(&address, s->dram_rows);
    request->command = write ? WRITE : READ;
    request->done_cycle = done_cycle;
    return true;
}

static Request dequeue(Queue *queue, uint32_t index)
{
    const Request request = queue->requests[index];
    memmove(&queue->requests[index], &queue->requests[index + 1],
            (--queue->count - index) * sizeof request);
    return request;
}

static void hold_off_others(CycleModel *model, const Bank *bank, Command command)
{
    for (Bank *other = model->banks; other < model->banks + model->bank_count; other++) {
        const Relation relation = other == bank                 ? SAME_BANK
                                  : other->group == bank->group ? SAME_GROUP
                                  : other->rank == bank->rank   ? SAME_RANK
                                                                : OTHER_RANK;
        for (Command next = 0; next < COMMAND_COUNT; next++) {
            const int64_t legal = model->cycle + model->spacing[command][next][relation];
            other->legal[next] = MAX(other->legal[next], legal);
        }
    }
}

static void precharge(CycleModel *model, Bank *bank)
{
    bank->open_row = CLOSED;
    model->ranks[bank->rank].open_banks--;
    hold_off_others(model, bank, PRECHARGE);
}

static bool try_activate(CycleModel *model, Bank *bank)
{
    const Settings *s = &model->s;
    Rank *rank = &model->ranks[bank->rank];
    if (model->cycle < bank->legal[ACTIVATE] || model->cycle < rank->activates[3] + s->dram_tfaw ||
        model->cycle < rank->activates[31] + s->dram_t32aw) {
        return false;
    }
    memmove(rank->activates + 1, rank->activates, sizeof rank->activates - sizeof(int64_t));
    rank->activates[0] = model->cycle;
    rank->open_banks++;
    bank->open_row = bank->queue.requests[0].row;
    bank->accesses = 0;
    model->ma_cycles += s->dram_idd0_ma * (s->dram_tras + s->dram_trp) -
                        s->dram_idd3n_ma * s->dram_tras - s->dram_idd2n_ma * s->dram_trp;
    hold_off_others(model, bank, ACTIVATE);
    return true;
}

static bool try_precharge(CycleModel *model, Bank *bank)
{
    const Queue *queue = &bank->queue;
    if (model->cycle < bank->legal[PRECHARGE] || queue->requests[0].row == bank->open_row) {
        return false;
    }
    for (uint32_t i = 0; bank->accesses < model->s.dram_row_hit_cap && i < queue->count; i++) {
        if (queue->requests[i].row == bank->open_row) {
            return false;
        }
    }
    precharge(model, bank);
    return true;
}

static bool try_burst(CycleModel *model, Bank *bank)
{
    const Settings *s = &model->s;
    const bool any_legal = model->cycle >= MIN(bank->legal[READ], bank->legal[WRITE]);
    for (uint32_t i = 0; any_legal && i < bank->queue.count; i++) {
        const Request *next = &bank->queue.requests[i];
        if (next->row != bank->open_row || model->cycle < bank->legal[next->command]) {
            continue;
        }
        const Request request = dequeue(&bank->queue, i);
        if (request.command == READ) {
            *request.done_cycle = (uint64_t)model->cycle + s->dram_cl + s->dram_burst_cycles;
        }
        const double ma = request.command == READ ? s->dram_idd4r_ma : s->dram_idd4w_ma;
        model->ma_cycles += (ma - s->dram_idd3n_ma) * s->dram_burst_cycles;
        model->totals.bursts++;
        model->totals.row_hits += bank->accesses++ > 0;
        model->in_banks--;
        hold_off_others(model, bank, request.command);
        return true;
    }
    return false;
}

static bool stopped_for_refresh(const CycleModel *model, const Bank *bank)
{
    return model->refreshes_done < model->refreshes_due &&
           bank->rank == model->refreshes_done % model->s.dram_ranks;
}

/* Closes the rank's banks one by one, then refreshes it. */
static bool try_refresh(CycleModel *model)
{
    const Settings *s = &model->s;
    const size_t count = model->bank_count / s->dram_ranks;
    Bank *banks = &model->banks[model->refreshes_done % s->dram_ranks * count];
    bool ready = true;
    for (Bank *bank = banks; bank < banks + count; bank++) {
        if (bank->open_row != CLOSED && model->cycle >= bank->legal[PRECHARGE]) {
            precharge(model, bank);
            return true;
        }
        ready &= bank->open_row == CLOSED && model->cycle >= bank->legal[ACTIVATE];
    }
    if (ready) {
        for (Bank *bank = banks; bank < banks + count; bank++) {
            bank->legal[ACTIVATE] = model->cycle + s->dram_trfc;
        }
        model->ma_cycles += (s->dram_idd5ab_ma - s->dram_idd3n_ma) * s->dram_trfc;
        model->refreshes_done++;
    }
    return ready;
}

static void issue_command(CycleModel *model)
{
    if (model->refreshes_done < model->refreshes_due && try_refresh(model)) {
        return;
    }
    for (uint32_t i = 1; model->in_banks > 0 && i <= model->bank_count; i++) {
        const uint32_t index = (model->last_served + i) & (model->bank_count - 1);
        Bank *bank = &model->banks[index];
        if (bank->queue.count == 0 || stopped_for_refresh(model, bank)) {
            continue;
        }
        if (bank->open_row == CLOSED ? try_activate(model, bank)
                                     : try_precharge(model, bank) || try_burst(model, bank)) {
            model->last_served = index;
            return;
        }
    }
}

static void move_request(CycleModel *model)
{
    const Settings *s = &model->s;
    const uint32_t buffered = model->writes.count;
    if (model->draining == 0 && (buffered == s->dram_write_buffer ||
                                 (buffered > s->dram_idle_writes && model->in_banks == 0))) {
        model->draining = buffered;
    }
    Queue *queue = model->draining > 0 ? &model->writes : &model->reads;
    for (uint32_t i = 0; i < queue->count; i++) {
        Queue *target = &model->banks[queue->requests[i].bank].queue;
        if (target->count < s->dram_bank_queue) {
            target->requests[target->count++] = dequeue(queue, i);
            model->in_banks++;
            model->draining -= model->draining > 0;
            return;
        }
    }
}

void cycle_model_step(CycleModel *model)
{
    const Settings *s = &model->s;
    if (model->cycle == (int64_t)(model->refreshes_due + 1) * (s->dram_trefi / s->dram_ranks)) {
        model->refreshes_due++;
    }
    issue_command(model);
    for (uint32_t rank = 0; rank < s->dram_ranks; rank++) {
        model->ma_cycles += model->ranks[rank].open_banks ? s->dram_idd3n_ma : s->dram_idd2n_ma;
    }
    move_request(model);
    model->cycle++;
}

Totals cycle_model_totals(const CycleModel *model)
{
    const Settings *s = &model->s;
    Totals totals = model->totals;
    totals.energy_pj = model->ma_cycles * s->dram_vdd * s->dram_tck_ns * s->dram_chips;
    return totals;
}
