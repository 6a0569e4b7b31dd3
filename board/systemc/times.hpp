/* Picoseconds to and from the user's time resolution, whatever that is. */
#ifndef BOARD_SYSTEMC_TIMES_HPP
#define BOARD_SYSTEMC_TIMES_HPP

#include <cmath>
#include <cstdint>
#include <systemc>

namespace flipsim
{

/* The first use fixes the resolution, so make one only once the simulation has started. */
class Times
{
  public:
    /* Rounded down. */
    std::uint64_t to_ps(const sc_core::sc_time &time) const
    {
        return time.value() * tick_ps / ticks_per_ps;
    }

    /* How long it is until a time of the card's, rounded up; 0 if that has passed. */
    sc_core::sc_time until(std::uint64_t time_ps) const
    {
        const auto time =
            sc_core::sc_time::from_value((time_ps * ticks_per_ps + tick_ps - 1) / tick_ps);
        const sc_core::sc_time &now = sc_core::sc_time_stamp();
        return time > now ? time - now : sc_core::SC_ZERO_TIME;
    }

    std::uint64_t now_ps() const
    {
        return to_ps(sc_core::sc_time_stamp());
    }

  private:
    static std::uint64_t at_least_one(double ratio)
    {
        return ratio < 1 ? 1 : static_cast<std::uint64_t>(std::llround(ratio));
    }

    double resolution_ps = sc_core::sc_get_time_resolution().to_seconds() * 1e12;
    std::uint64_t tick_ps = at_least_one(resolution_ps);
    std::uint64_t ticks_per_ps = at_least_one(1 / resolution_ps);
};

} // namespace flipsim

#endif
