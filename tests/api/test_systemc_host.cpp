/*
 * A SystemC program that calls flipsim while it elaborates, between its own runs, and from its
 * threads and methods. Its own clock, counts and processes must be what they are without flipsim.
 */
#include <flipsim/flipsim.h>
#include <systemc>

#include <cstdio>
#include <cstdlib>

using namespace sc_core;

namespace
{

constexpr uint64_t NS_PER_MS = 1000000;

void require(bool holds, int line)
{
    if (!holds) {
        std::fprintf(stderr, "%s:%d: this does not hold\n", __FILE__, line);
        std::exit(EXIT_FAILURE);
    }
}

#define REQUIRE(condition) require(condition, __LINE__)

/* A machine whose window shows one colour. */
class Screen
{
  public:
    Screen()
    {
        const FsMonitorDesc monitor = {"64x64@100", nullptr, 0};
        const FsMachineDesc desc = {"laptop", nullptr, &monitor, 1, false};
        const FsRect rect = {0, 0, 64, 64};
        FsPresentParameters parameters = {};
        FsWindow window = 0;
        FsDirect3D direct3d = 0;
        parameters.swap_effect = FS_SWAP_DISCARD;
        parameters.windowed = true;
        REQUIRE(fs_machine_create(&desc, &machine, nullptr) == FS_OK);
        REQUIRE(fs_window_create(machine, &rect, &window) == FS_OK);
        REQUIRE(fs_direct3d_create(machine, FS_SDK_VERSION, &direct3d) == FS_OK);
        REQUIRE(fs_create_device(direct3d, 0, FS_DEVTYPE_HAL, window,
                                 FS_CREATE_HARDWARE_VERTEXPROCESSING, &parameters,
                                 &device) == FS_OK);
    }
    Screen(const Screen &) = delete;
    Screen &operator=(const Screen &) = delete;
    ~Screen()
    {
        fs_release(machine);
    }

    void show(uint32_t color) const
    {
        FsScreen screen;
        uint64_t before_ns = 0;
        uint64_t after_ns = 0;
        REQUIRE(fs_clear(device, 0, nullptr, FS_CLEAR_TARGET, color, 1, 0) == FS_OK);
        REQUIRE(fs_present(device) == FS_OK);
        fs_machine_get_time(machine, &before_ns);
        REQUIRE(fs_machine_advance(machine, 50 * NS_PER_MS) == FS_OK);
        fs_machine_get_time(machine, &after_ns);
        REQUIRE(after_ns - before_ns == 50 * NS_PER_MS);
        REQUIRE(fs_machine_get_screen(machine, 0, &screen) == FS_OK);
        REQUIRE(screen.pixels[0] == color);
    }

  private:
    FsMachine machine = 0;
    FsDevice device = 0;
};

struct Host : sc_module {
    SC_HAS_PROCESS(Host);
    sc_clock clock{"clock", 10, SC_NS};
    unsigned edges = 0, turns = 0;
    const Screen &shared;

    Host(const sc_module_name &name, const Screen &screen) : sc_module(name), shared(screen)
    {
        SC_METHOD(count_edge);
        Screen().show(0xff000001);
        sensitive << clock.posedge_event();
        dont_initialize();
        SC_THREAD(take_turns);
    }

    void count_edge()
    {
        shared.show(0xff000100 + edges);
        REQUIRE(sc_time_stamp() == sc_time(10 * edges++, SC_NS));
    }

    void take_turns()
    {
        for (;; wait(25, SC_NS)) {
            const sc_process_handle self = sc_get_current_process_handle();
            Screen().show(0xff010000 + turns);
            shared.show(0xff020000 + turns);
            REQUIRE(sc_get_current_process_handle() == self);
            REQUIRE(sc_time_stamp() == sc_time(25 * turns++, SC_NS));
        }
    }
};

} // namespace

int sc_main(int /* argc */, char * /* argv */[])
{
    const Screen early;
    early.show(0xffff0000);
    /* This is an error once any time has been made in the host's simulation. */
    sc_set_time_resolution(1, SC_NS);
    Host host("host", early);
    Screen().show(0xff00ff00);
    for (unsigned round = 1; round <= 2; round++) {
        sc_start(100, SC_NS);
        Screen().show(0xff0000ff);
        REQUIRE(sc_time_stamp() == sc_time(100 * round, SC_NS));
        REQUIRE(host.edges == 10 * round && host.turns == 4 * round);
    }
    std::puts("the host's simulation ran to its end");
    return EXIT_SUCCESS;
}
