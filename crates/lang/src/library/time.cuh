// The clocks of C.

typedef long clock_t, time_t;
struct timeval { long tv_sec, tv_usec; };
struct timezone { int tz_minuteswest, tz_dsttime; };
struct timespec { long tv_sec, tv_nsec; };

BOTH long __nanoseconds() = Clock;
BOTH clock_t clock() { return __nanoseconds() / 1000; }
double difftime(time_t end, time_t start) { return end - start; }

time_t time(time_t* out) {
    time_t now = __nanoseconds() / 1000000000;
    if (out) *out = now;
    return now;
}

int gettimeofday(timeval* out, void* zone) {
    long now = __nanoseconds();
    if (zone) *(timezone*)zone = {};
    *out = {now / 1000000000, now / 1000 % 1000000};
    return 0;
}

int clock_gettime(int which, timespec* out) {
    long now = __nanoseconds();
    *out = {now / 1000000000, now % 1000000000};
    return 0;
}

int timespec_get(timespec* out, int base) { clock_gettime(0, out); return base; }

void __sleep(unsigned long nanoseconds) = Sleep;
unsigned sleep(unsigned seconds) { __sleep(seconds * 1000000000UL); return 0; }
int usleep(unsigned microseconds) { __sleep(microseconds * 1000UL); return 0; }
int nanosleep(const timespec* span, timespec* left) { __sleep(span->tv_sec * 1000000000 + span->tv_nsec); return 0; }

