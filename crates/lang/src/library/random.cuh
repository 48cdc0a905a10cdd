// <random>, giving the numbers that libstdc++ gives.

namespace std {
// Runs are repeatable, so the seed is always the same.
struct random_device {
    unsigned operator()() { return 5489; }
};

struct minstd_rand0 {
    unsigned long _state;
    explicit minstd_rand0(unsigned long value = 1) { seed(value); }
    void seed(unsigned long value) { _state = value % 2147483647 ? value % 2147483647 : 1; }
    static constexpr unsigned long min() { return 1; }
    static constexpr unsigned long max() { return 2147483646; }
    unsigned long operator()() { return _state = _state * 16807 % 2147483647; }
};
typedef minstd_rand0 default_random_engine;

struct mt19937 {
    unsigned _state[624];
    int _next;
    explicit mt19937(unsigned long value = 5489) { seed(value); }
    static constexpr unsigned long min() { return 0; }
    static constexpr unsigned long max() { return 0xffffffff; }

    void seed(unsigned long value) {
        _state[_next = 0] = value;
        for (int i = 1; i < 624; i++) _state[i] = 1812433253 * (_state[i - 1] ^ _state[i - 1] >> 30) + i;
    }

    unsigned long operator()() {
        int i = _next;
        _next = (i + 1) % 624;
        unsigned x = (_state[i] & 0x80000000) | (_state[_next] & 0x7fffffff);
        x = _state[i] = _state[(i + 397) % 624] ^ x >> 1 ^ (x & 1) * 0x9908b0df;
        x ^= x >> 11;
        x ^= x << 7 & 0x9d2c5680;
        x ^= x << 15 & 0xefc60000;
        return x ^ x >> 18;
    }
};

// In [0, 1): a float takes one draw and a double two.
template <class T, class Engine> T __canonical(Engine& engine) {
    T sum = 0, scale = 1;
    for (size_t i = 0; i < sizeof(T) / 4; i++) {
        sum += T(engine() - Engine::min()) * scale;
        scale *= double(Engine::max() - Engine::min() + 1);
    }
    return sum < scale ? sum / scale : nextafter(T(1), T(0));
}

// From 0 to `most`, with no bias.
template <class Engine> unsigned long __draw(Engine& engine, unsigned long most) {
    unsigned long range = Engine::max() - Engine::min(), count = most + 1, drawn;
    if (most == range) return engine() - Engine::min();
    if (most > range) {
        unsigned long high;
        do {
            high = (range + 1) * __draw(engine, most / (range + 1));
            drawn = high + (engine() - Engine::min());
        } while (drawn > most || drawn < high);
        return drawn;
    }
    if (range == 0xffffffff) {
        do drawn = engine() * count;
        while ((unsigned)drawn < -(unsigned)count % (unsigned)count);
        return drawn >> 32;
    }
    do drawn = engine() - Engine::min();
    while (drawn >= range / count * count);
    return drawn / (range / count);
}

// One draw decides two swaps where the engine's range allows.
template <class It, class Engine> void shuffle(It items, It last, Engine&& engine) {
    typedef decltype(__value_of(engine)) Drawer;
    unsigned long count = last - items, i = 1;
    if (count && (Drawer::max() - Drawer::min()) / count >= count) {
        if (count % 2 == 0) swap(items[i++], items[__draw(engine, 1)]);
        for (; i < count; i += 2) {
            unsigned long both = __draw(engine, (i + 1) * (i + 2) - 1);
            swap(items[i], items[both / (i + 2)]);
            swap(items[i + 1], items[both % (i + 2)]);
        }
    }
    for (; i < count; i++) swap(items[i], items[__draw(engine, i)]);
}

template <class T = int> struct uniform_int_distribution {
    T _low, _high;
    explicit uniform_int_distribution(T low = 0, T high = numeric_limits<T>::max()) : _low(low), _high(high) {}
    template <class Engine> T operator()(Engine& engine) { return _low + __draw(engine, (unsigned long)_high - _low); }
};

template <class T = double> struct uniform_real_distribution {
    T _low, _high;
    explicit uniform_real_distribution(T low = 0, T high = 1) : _low(low), _high(high) {}
    template <class Engine> T operator()(Engine& engine) { return __canonical<T>(engine) * (_high - _low) + _low; }
};

// Marsaglia's polar method, which makes two numbers at a time.
template <class T = double> struct normal_distribution {
    T _mean, _deviation, _spare = 0;
    bool _has_spare = false;
    explicit normal_distribution(T mean = 0, T deviation = 1) : _mean(mean), _deviation(deviation) {}

    template <class Engine> T operator()(Engine& engine) {
        _has_spare = !_has_spare;
        if (!_has_spare) return _spare * _deviation + _mean;
        T x, y, square;
        do {
            x = 2 * __canonical<T>(engine) - 1;
            y = 2 * __canonical<T>(engine) - 1;
            square = x * x + y * y;
        } while (square > 1 || square == 0);
        T scale = sqrt(-2 * log(square) / square);
        _spare = x * scale;
        return y * scale * _deviation + _mean;
    }
};
}
