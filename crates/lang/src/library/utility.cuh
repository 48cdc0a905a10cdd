// <utility>, <limits>, <functional>, <memory> and <iterator>.

namespace std {
template <class T> BOTH T&& move(T& value) { return (T&&)value; }
template <class T> BOTH T&& forward(remove_reference_t<T>& value) { return (T&&)value; }

// For `decltype`: gives the type of an expression with no reference or `const`.
template <class T> T __value_of(const T& value);

template <class T> void swap(T& a, T& b) {
    T held = move(a);
    a = move(b);
    b = move(held);
}

template <class T, size_t N> void swap(T (&a)[N], T (&b)[N]) {
    for (size_t i = 0; i < N; i++) swap(a[i], b[i]);
}

template <class T, class U> T exchange(T& variable, const U& value) {
    T old = move(variable);
    variable = value;
    return old;
}

// The other four comparisons, from `==` and `<`.
#define COMPARISONS(Other) \
    bool operator!=(const Other& other) const { return !(*this == other); } \
    bool operator>(const Other& other) const { return other < *this; } \
    bool operator<=(const Other& other) const { return !(other < *this); } \
    bool operator>=(const Other& other) const { return !(*this < other); }

template <class A, class B> struct pair {
    A first = A();
    B second = B();
    pair() = default;
    pair(const A& a, const B& b) : first(a), second(b) {}
    template <class C, class D> pair(const pair<C, D>& other) : first(other.first), second(other.second) {}
    bool operator==(const pair& other) const { return first == other.first && second == other.second; }
    bool operator<(const pair& other) const { return first < other.first || (!(other.first < first) && second < other.second); }
    COMPARISONS(pair)
};
template <class A, class B> pair<A, B> make_pair(A a, B b) { return pair<A, B>(a, b); }

// Gives the type of a pointer to a `T` or, if that is an array, to its elements.
template <class T> auto __first_of(T* object) {
    if constexpr (__is_array<T>()) return *object + 0;
    else return object;
}

template <class T> struct unique_ptr {
    typedef decltype(__first_of((T*)0)) _address;
    _address _pointer = nullptr;

    unique_ptr() {}
    unique_ptr(nullptr_t) {}
    explicit unique_ptr(_address owned) : _pointer(owned) {}
    unique_ptr(const unique_ptr& other) = delete;
    unique_ptr(unique_ptr&& other) : _pointer(other.release()) {}
    template <class U> unique_ptr(unique_ptr<U>&& other) : _pointer(other.release()) {}
    ~unique_ptr() { reset(); }
    unique_ptr& operator=(unique_ptr other) { reset(other.release()); return *this; }

    _address get() const { return _pointer; }
    _address release() { _address held = _pointer; _pointer = nullptr; return held; }
    auto& operator*() const { return *_pointer; }
    _address operator->() const { return _pointer; }
    bool operator==(nullptr_t) const { return !_pointer; }
    bool operator!=(nullptr_t) const { return _pointer; }
    auto& operator[](size_t i) const { return _pointer[i]; }
    explicit operator bool() const { return _pointer; }

    void reset(_address owned = nullptr) {
        if constexpr (__is_array<T>()) delete[] _pointer;
        else delete _pointer;
        _pointer = owned;
    }
};

template <class T> unique_ptr<T> make_unique() { return unique_ptr<T>(new T()); }
template <class T, class A, class B> unique_ptr<T> make_unique(const A& a, const B& b) { return unique_ptr<T>(new T(a, b)); }
template <class T, class A, class B, class C> unique_ptr<T> make_unique(const A& a, const B& b, const C& c) { return unique_ptr<T>(new T(a, b, c)); }
template <class T, class A> unique_ptr<T> make_unique(const A& a) {
    if constexpr (__is_array<T>()) return unique_ptr<T>(new decltype(__value_of(*__first_of((T*)0)))[a]());
    else return unique_ptr<T>(new T(a));
}

template <class T> struct numeric_limits;
#define LIMITS(T, least, smallest, most, step, endless) \
    template <> struct numeric_limits<T> { \
        static constexpr bool is_integer = (T)0.5 == 0, is_signed = least < 0; \
        static constexpr int digits = is_integer ? 8 * sizeof(T) - is_signed : sizeof(T) == 4 ? 24 : 53; \
        static constexpr int digits10 = (digits - !is_integer) * 30103 / 100000, max_digits10 = is_integer ? 0 : 2 + digits * 30103 / 100000; \
        static constexpr T lowest() { return least; } \
        static constexpr T min() { return smallest; } \
        static constexpr T max() { return most; } \
        static constexpr T epsilon() { return step; } \
        static constexpr T infinity() { return endless; } \
        static constexpr T quiet_NaN() { return endless ? (T)NAN : (T)0; } \
    };
#define INTEGER_LIMITS(T, least, most) LIMITS(T, least, least, most, 0, 0)
INTEGER_LIMITS(char, CHAR_MIN, CHAR_MAX) INTEGER_LIMITS(signed char, CHAR_MIN, CHAR_MAX) INTEGER_LIMITS(unsigned char, 0, UCHAR_MAX)
INTEGER_LIMITS(short, SHRT_MIN, SHRT_MAX) INTEGER_LIMITS(unsigned short, 0, USHRT_MAX)
INTEGER_LIMITS(int, INT_MIN, INT_MAX) INTEGER_LIMITS(unsigned, 0, UINT_MAX)
INTEGER_LIMITS(long, LONG_MIN, LONG_MAX) INTEGER_LIMITS(unsigned long, 0, ULONG_MAX)
INTEGER_LIMITS(long long, LLONG_MIN, LLONG_MAX) INTEGER_LIMITS(unsigned long long, 0, ULLONG_MAX)
LIMITS(float, -FLT_MAX, FLT_MIN, FLT_MAX, FLT_EPSILON, INFINITY)
LIMITS(double, -DBL_MAX, DBL_MIN, DBL_MAX, DBL_EPSILON, HUGE_VAL)

#define FUNCTOR(name, op) \
    template <class T = void> struct name { \
        auto operator()(const T& a, const T& b) const { return a op b; } \
    }; \
    template <> struct name<void> { \
        template <class A, class B> auto operator()(const A& a, const B& b) const { return a op b; } \
    };
FUNCTOR(plus, +) FUNCTOR(minus, -) FUNCTOR(multiplies, *) FUNCTOR(divides, /)
template <class T> struct negate {
    T operator()(const T& a) const { return -a; }
};
FUNCTOR(less, <) FUNCTOR(greater, >) FUNCTOR(equal_to, ==)

// Every other iterator here is a pointer.
template <class T> struct __reversed {
    T* _after;
    T& operator*() const { return _after[-1]; }
    T* operator->() const { return _after - 1; }
    T* base() const { return _after; }
    T& operator[](long i) const { return _after[-1 - i]; }
    __reversed& operator++() { _after--; return *this; }
    __reversed& operator--() { _after++; return *this; }
    __reversed operator++(int) { return {_after--}; }
    __reversed operator--(int) { return {_after++}; }
    __reversed operator+(long n) const { return {_after - n}; }
    __reversed operator-(long n) const { return {_after + n}; }
    long operator-(__reversed other) const { return other._after - _after; }
    bool operator==(__reversed other) const { return _after == other._after; }
    bool operator<(__reversed other) const { return _after > other._after; }
    COMPARISONS(__reversed)
};

template <class Container> struct back_insert_iterator {
    Container* _container;
    back_insert_iterator& operator*() { return *this; }
    back_insert_iterator& operator++() { return *this; }
    template <class T> void operator=(const T& item) { _container->push_back(item); }
};
template <class Container> back_insert_iterator<Container> back_inserter(Container& container) { return {&container}; }

template <class T, size_t N> T* begin(T (&items)[N]) { return items; }
template <class T, size_t N> T* end(T (&items)[N]) { return items + N; }
template <class T, size_t N> constexpr size_t size(T (&items)[N]) { return N; }
template <class Container> auto begin(Container& items) { return items.begin(); }
template <class Container> auto end(Container& items) { return items.end(); }
template <class Container> size_t size(const Container& items) { return items.size(); }
template <class It> long distance(It first, It last) { return last - first; }
template <class It> It next(It at, long steps = 1) { return at + steps; }
template <class It> It prev(It at, long steps = 1) { return at - steps; }
}

