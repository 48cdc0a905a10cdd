// <vector>, <array>, <queue> and <stack>.

// Leaves nothing constructed at `from`. Where the two overlap, start at the end that is free.
template <class T> void __move_each(T* to, T* from, size_t count, bool from_last) {
    if constexpr (__is_plain<T>()) {
        if (count) memmove(to, from, count * sizeof(T));
    } else {
        for (size_t n = 0; n < count && to != from; n++) {
            size_t i = from_last ? count - 1 - n : n;
            new (to + i) T(std::move(from[i]));
            __destroy(from[i]);
        }
    }
}

// What every container of `size()` items at `_items` has.
#define SEQUENCE(T) \
    typedef T value_type; \
    typedef size_t size_type; \
    typedef T* iterator; \
    typedef const T* const_iterator; \
    T& operator[](size_t i) = Subscript; \
    const T& operator[](size_t i) const = Subscript; \
    T& at(size_t i) { _check(i); return _items[i]; } \
    const T& at(size_t i) const { _check(i); return _items[i]; } \
    void _check(size_t i) const { if (i >= size()) __throw_out_of_range("the index is not less than the size"); } \
    T& front() { return _items[0]; } \
    const T& front() const { return _items[0]; } \
    T& back() { return _items[size() - 1]; } \
    const T& back() const { return _items[size() - 1]; } \
    T* data() { return _items; } \
    const T* data() const { return _items; } \
    T* begin() { return _items; } \
    const T* begin() const { return _items; } \
    T* end() { return _items + size(); } \
    const T* end() const { return _items + size(); } \
    const T* cbegin() const { return begin(); } \
    const T* cend() const { return end(); } \
    __reversed<T> rbegin() const { return {(T*)end()}; } \
    __reversed<T> rend() const { return {(T*)begin()}; } \
    bool empty() const { return size() == 0; }

namespace std {
template <class T, size_t N> struct array {
    T _items[N];
    SEQUENCE(T)
    size_t size() const { return N; }
    void fill(const T& value) { std::fill(begin(), end(), value); }
    bool operator==(const array& other) const { return equal(begin(), end(), other.begin()); }
    bool operator<(const array& other) const { return lexicographical_compare(begin(), end(), other.begin(), other.end()); }
    COMPARISONS(array)
    void swap(array& other) { std::swap(_items, other._items); }
};

template <class T> struct vector {
    T* _items = nullptr;
    size_t _size = 0, _capacity = 0;
    SEQUENCE(T)

    vector() {}
    explicit vector(size_t count) { resize(count); }
    vector(size_t count, const T& value) { resize(count, value); }
    vector(initializer_list<T> items) { _append(items.begin(), items.size()); }
    template <class U> vector(U* first, U* last) { insert(end(), first, last); }
    template <class U> vector(__reversed<U> first, __reversed<U> last) { reserve(last - first); copy(first, last, back_inserter(*this)); }
    vector(const vector& other) { _append(other._items, other._size); }
    vector(vector&& other) { swap(other); }
    ~vector() { clear(); free(_items); }
    vector& operator=(vector other) { swap(other); return *this; }

    size_t size() const { return _size; }
    size_t capacity() const { return _capacity; }
    bool operator==(const vector& other) const { return equal(begin(), end(), other.begin(), other.end()); }
    bool operator<(const vector& other) const { return lexicographical_compare(begin(), end(), other.begin(), other.end()); }
    COMPARISONS(vector)

    void swap(vector& other) {
        std::swap(_items, other._items);
        std::swap(_size, other._size);
        std::swap(_capacity, other._capacity);
    }

    void reserve(size_t count) { if (count > _capacity) _reallocate(count); }
    void shrink_to_fit() { if (_size < _capacity) _reallocate(_size); }

    void _reallocate(size_t count) {
        if (count > LONG_MAX / sizeof(T)) __throw_length_error("cannot create std::vector larger than max_size()");
        T* moved = (T*)malloc(count * sizeof(T));
        __move_each(moved, _items, _size, false);
        free(_items);
        _items = moved;
        _capacity = count;
    }

    void _grow(size_t count) { if (count > _capacity) reserve(count > 2 * _size ? count : 2 * _size); }
    void _append(const T* items, size_t count) { _grow(_size + count); __copy_each(end(), (T*)items, count); _size += count; }
    void _truncate(size_t count) {
        if constexpr (__has_destructor<T>()) for (size_t i = count; i < _size; i++) __destroy(_items[i]);
        _size = count;
    }
    void clear() { _truncate(0); }
    void pop_back() { _truncate(_size - 1); }

    void resize(size_t count) {
        if (count <= _size) return _truncate(count);
        _grow(count);
        __construct_each(end(), count - _size);
        _size = count;
    }

    void resize(size_t count, T value) {
        if (count <= _size) return _truncate(count);
        _grow(count);
        for (T *at = end(), *last = _items + count; at != last; at++) new (at) T(value);
        _size = count;
    }

    void assign(size_t count, T value) { clear(); resize(count, value); }
    void assign(initializer_list<T> items) { *this = vector(items); }
    template <class U> void assign(U* first, U* last) { *this = vector(first, last); }

    // A value may be one of the items, so it is taken before they move.
#define APPEND(...) { \
        if (_size < _capacity) new (end()) T(__VA_ARGS__); \
        else { T held = T(__VA_ARGS__); _grow(_size + 1); new (end()) T(move(held)); } \
        return _items[_size++]; \
    }
    void push_back(const T& value) { emplace_back(value); }
    void push_back(T&& value) { _take(value); }
    T& _take(T& value) APPEND(move(value))
    T& emplace_back() APPEND()
    T& emplace_back(T&& value) { return _take(value); }
    template <class A> T& emplace_back(const A& a) APPEND(a)
    template <class A, class B> T& emplace_back(const A& a, const B& b) APPEND(a, b)
    template <class A, class B, class C> T& emplace_back(const A& a, const B& b, const C& c) APPEND(a, b, c)
    template <class A, class B, class C, class D> T& emplace_back(const A& a, const B& b, const C& c, const D& d) APPEND(a, b, c, d)

    // Leaves `count` unconstructed places at `at`, and returns the first.
    T* _open(const T* at, size_t count) {
        size_t index = at - _items;
        _grow(_size + count);
        __move_each(_items + index + count, _items + index, _size - index, true);
        _size += count;
        return _items + index;
    }

    T* insert(const T* at, T value) { return new (_open(at, 1)) T(move(value)); }

    T* insert(const T* at, initializer_list<T> items) { return insert(at, items.begin(), items.end()); }

    T* insert(const T* at, size_t count, T value) {
        T* gap = _open(at, count);
        for (size_t i = 0; i < count; i++) new (gap + i) T(value);
        return gap;
    }

    template <class U> T* insert(const T* at, U* first, U* last) {
        T* gap = _open(at, last - first);
        for (T* to = gap; first != last; to++) new (to) T(*first++);
        return gap;
    }

    T* erase(const T* at) { return erase(at, at + 1); }

    T* erase(const T* first, const T* last) {
        __destroy_each((T*)first, last - first);
        __move_each((T*)first, (T*)last, end() - last, false);
        _size -= last - first;
        return (T*)first;
    }
};

// Each item has its own allocation, so that a reference to it lasts as one into a `deque` does.
template <class T> struct __items {
    vector<unique_ptr<T>> _all;
    size_t _first = 0;
    __items() {}
    __items(const __items& other) { for (size_t i = other._first; i < other._all.size(); i++) push(*other._all[i]); }
    __items& operator=(__items other) { _all.swap(other._all); _first = other._first; return *this; }
    size_t size() const { return _all.size() - _first; }
    bool empty() const { return !size(); }
    void push(const T& item) { _all.push_back(unique_ptr<T>(new T(item))); }
};

template <class T> struct queue : __items<T> {
    T& front() const { return *_all[_first]; }
    T& back() const { return *_all.back(); }
    void pop() { _all[_first++].reset(); }
};

template <class T> struct stack : __items<T> {
    T& top() const { return *_all.back(); }
    void pop() { _all.pop_back(); }
};
}

