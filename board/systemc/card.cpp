/*
 * flipsim::Card. One thread takes the card's steps, up to the end of the global quantum ahead of
 * the simulation. It synchronises whenever an output changes, so that edges come at their own
 * times.
 */
#define SC_INCLUDE_DYNAMIC_PROCESSES
#include "flipsim/systemc.hpp"

#include <array>

#include "board/systemc/card_target.hpp"
#include "board/systemc/memory_initiator.hpp"
#include "board/systemc/times.hpp"

using namespace sc_core;

namespace flipsim
{
namespace
{

/* The engines keep whole lines on the stack, and the platform's targets run on it too. */
constexpr int STACK_BYTES = 4 << 20;

using HostedPointer = std::unique_ptr<HostedCard, decltype(&hosted_card_destroy)>;

/* It throws even where the user has told SystemC to go on after an error. */
[[noreturn]] void fail(const sc_object &object, const std::string &cause)
{
    const std::string text = std::string(object.name()) + ": " + cause;
    SC_REPORT_ERROR("flipsim", text.c_str());
    throw std::runtime_error(text);
}

HostedPointer create(const Card &owner, const CardConfig &config)
{
    std::vector<const char *> settings(config.settings.size() + 1);
    for (std::size_t i = 0; i < config.settings.size(); i++) {
        settings[i] = config.settings[i].c_str();
    }
    const FsCardDesc desc = {config.machine.empty() ? nullptr : config.machine.c_str(),
                             settings.data(), config.head_count, false};
    FsMessage why_not;
    HostedPointer card(hosted_card_create(&desc, &why_not), hosted_card_destroy);
    if (!card) {
        fail(owner, why_not.text);
    }
    return card;
}

struct SyncPulse {
    std::uint64_t begin_ps = 0, end_ps = 0;
    sc_event begins, ends;
};

} // namespace

class Card::Model
{
  public:
    Model(Card &module, const CardConfig &config)
        : owner(module), head_count(config.head_count), card(create(module, config)),
          target(module.target, card.get()), memory(module.initiator, config)
    {
        sc_spawn_options thread;
        thread.set_stack_size(STACK_BYTES);
        sc_spawn([this] { run(); }, "run", &thread);

        /* A signal takes one writer, and both the thread and the platform change the interrupt. */
        sc_spawn_options method;
        method.spawn_method();
        method.set_sensitivity(&target.written());
        method.set_sensitivity(&interrupt_changed);
        for (SyncPulse &pulse : pulses) {
            method.set_sensitivity(&pulse.begins);
            method.set_sensitivity(&pulse.ends);
        }
        sc_spawn([this] { drive_outputs(); }, "drive_outputs", &method);
    }

    const HostedCard *hosted() const
    {
        return card.get();
    }

  private:
    [[noreturn]] void run()
    {
        const Times times;
        for (;;) {
            const std::uint64_t due_ps = hosted_card_due_ps(card.get());
            if (due_ps == UINT64_MAX) {
                sc_core::wait(target.written());
            } else if (times.until(due_ps) >
                       tlm::tlm_global_quantum::instance().compute_local_quantum()) {
                sc_core::wait(times.until(due_ps), target.written());
            } else {
                step(times);
            }
            send_outputs(times);
        }
    }

    void step(const Times &times)
    {
        const char *failure = hosted_card_step(card.get());
        if (failure != nullptr) {
            fail(owner, failure);
        }
        HostedAccess access;
        if (hosted_card_begin_access(card.get(), &access)) {
            sc_time delay = times.until(access.start_ps);
            memory.perform(access, delay);
            hosted_card_end_access(card.get(), times.to_ps(sc_time_stamp() + delay));
        }
    }

    void synchronize(const Times &times) const
    {
        sc_core::wait(times.until(hosted_card_now_ps(card.get())));
    }

    void send_outputs(const Times &times)
    {
        if (hosted_card_is_interrupting(card.get()) != is_interrupting) {
            synchronize(times);
            is_interrupting = hosted_card_is_interrupting(card.get());
            interrupt_changed.notify();
        }
        for (unsigned head = 0; head < head_count; head++) {
            const HostedOutput output = hosted_card_take_output(card.get(), head);
            if (output.has_frame) {
                const FsScreen &screen = output.screen;
                synchronize(times);
                owner.frames.write({head, screen.refresh, screen.width, screen.height,
                                    screen.pixels, screen.crc32, screen.torn, output.underrun});
            }
            if (output.has_sync) {
                SyncPulse &pulse = pulses.at(head);
                pulse.begin_ps = output.sync_ps;
                pulse.end_ps = output.sync_end_ps;
                pulse.begins.cancel();
                pulse.ends.cancel();
                pulse.begins.notify(times.until(pulse.begin_ps));
                pulse.ends.notify(times.until(pulse.end_ps));
            }
        }
    }

    void drive_outputs()
    {
        const Times times;
        /* The platform's own acknowledgement shows at once, and a new cause when its time comes. */
        is_interrupting = is_interrupting && hosted_card_is_interrupting(card.get());
        owner.interrupt.write(is_interrupting);
        for (int head = 0; head < owner.vsync.size(); head++) {
            const SyncPulse &pulse = pulses.at(static_cast<std::size_t>(head));
            owner.vsync[head]->write(times.now_ps() >= pulse.begin_ps &&
                                     times.now_ps() < pulse.end_ps);
        }
    }

    Card &owner;
    unsigned head_count;
    HostedPointer card;
    CardTarget target;
    MemoryInitiator memory;
    bool is_interrupting = false; /* as the platform sees it */
    sc_event interrupt_changed;
    std::array<SyncPulse, 4> pulses;
};

Card::Card(const sc_module_name &name, const CardConfig &config)
    : sc_module(name), target("target"), initiator("initiator"), interrupt("interrupt"),
      vsync("vsync"), frames("frames"), model(std::make_unique<Model>(*this, config))
{
}

Card::~Card() = default;

const char *Card::kind() const
{
    return "flipsim::Card";
}

std::uint64_t Card::counter(const std::string &name) const
{
    std::uint64_t value = 0;
    if (!hosted_card_counter(model->hosted(), name.c_str(), &value)) {
        fail(*this,
             "there is no counter \"" + name + "\"; `flipsim reference counters` lists them");
    }
    return value;
}

} // namespace flipsim
