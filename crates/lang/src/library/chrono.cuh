// <chrono> and <ratio>. Every clock is the simulated one.

namespace std {
template <long Numerator, long Denominator = 1> struct ratio {
    static constexpr long num = Numerator, den = Denominator;
};
typedef ratio<1, 1000> milli;
typedef ratio<1, 1000000> micro;
typedef ratio<1, 1000000000> nano;

namespace chrono {
template <class Rep, class Period = ratio<1>> struct duration {
    typedef Rep rep;
    typedef Period period;
    Rep _count = 0;

    duration() = default;
    explicit duration(Rep count) : _count(count) {}

    template <class FromRep, class From> duration(const duration<FromRep, From>& other) {
        constexpr long up = From::num * Period::den, down = From::den * Period::num, common = gcd(up, down);
        _count = (Rep(0) + other._count) * (up / common) / (down / common);
    }

    Rep count() const { return _count; }
    static duration zero() { return duration(); }
    duration& operator+=(duration other) { _count += other._count; return *this; }
    duration operator+(duration other) const { return duration(_count + other._count); }
    duration operator-(duration other) const { return duration(_count - other._count); }
    duration operator*(Rep factor) const { return duration(_count * factor); }
    duration operator/(Rep divisor) const { return duration(_count / divisor); }
    Rep operator/(duration other) const { return _count / other._count; }
    bool operator<(duration other) const { return _count < other._count; }
    bool operator>(duration other) const { return _count > other._count; }
};

typedef duration<long, nano> nanoseconds;
typedef duration<long, micro> microseconds;
typedef duration<long, milli> milliseconds;
typedef duration<long> seconds;
typedef duration<long, ratio<60>> minutes;

template <class To, class From> To duration_cast(const From& from) { return To(from); }

struct __instant {
    long _nanoseconds = 0;
    nanoseconds time_since_epoch() const { return nanoseconds(_nanoseconds); }
    nanoseconds operator-(__instant earlier) const { return nanoseconds(_nanoseconds - earlier._nanoseconds); }
};
template <class Clock, class Duration = void> using time_point = __instant;

struct steady_clock {
    typedef __instant time_point;
    static __instant now() { return {__nanoseconds()}; }
};
typedef steady_clock system_clock, high_resolution_clock;
}
}

