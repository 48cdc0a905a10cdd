// <vector> and <array>.

// Nothing can catch an exception here, so throwing one ends the program as it would in C++.
void __terminate(const char* type, const char* what) {
    fprintf(stderr, "terminate called after throwing an instance of '%s'\n", type);
    if (what) fprintf(stderr, "  what():  %s\n", what);
    abort();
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
    void _check(size_t i) const { if (i >= size()) __terminate("std::out_of_range", "the index is not less than the size"); } \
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
    bool operator!=(const array& other) const { return !(*this == other); }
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
    vector(const vector& other) { _append(other._items, other._size); }
    vector(vector&& other) { swap(other); }
    ~vector() { clear(); free(_items); }
    vector& operator=(vector other) { swap(other); return *this; }

    size_t size() const { return _size; }
    size_t capacity() const { return _capacity; }
    bool operator==(const vector& other) const { return equal(begin(), end(), other.begin(), other.end()); }
    bool operator!=(const vector& other) const { return !(*this == other); }

    void swap(vector& other) {
        std::swap(_items, other._items);
        std::swap(_size, other._size);
        std::swap(_capacity, other._capacity);
    }

    void reserve(size_t count) {
        if (count <= _capacity) return;
        if (count > LONG_MAX / sizeof(T)) __terminate("std::length_error", "cannot create std::vector larger than max_size()");
        T* larger = (T*)malloc(count * sizeof(T));
        if (_size) memcpy(larger, _items, _size * sizeof(T));
        free(_items);
        _items = larger;
        _capacity = count;
    }

    void _grow(size_t count) { if (count > _capacity) reserve(count > 2 * _size ? count : 2 * _size); }
    void _append(const T* items, size_t count) { _grow(_size + count); __copy_each(end(), (T*)items, count); _size += count; }
    void _truncate(size_t count) { __destroy_each(_items + count, _size - count); _size = count; }
    void clear() { _truncate(0); }
    void shrink_to_fit() {}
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
    template <class U> void assign(U* first, U* last) { *this = vector(first, last); }

    void push_back(T value) { _grow(_size + 1); new (end()) T(move(value)); _size++; }
    void emplace_back() { push_back(T()); }
    template <class A> void emplace_back(const A& a) { push_back(T(a)); }
    template <class A, class B> void emplace_back(const A& a, const B& b) { push_back(T(a, b)); }
    template <class A, class B, class C> void emplace_back(const A& a, const B& b, const C& c) { push_back(T(a, b, c)); }

    // Leaves `count` unconstructed places at `at`, and returns the first.
    T* _open(const T* at, size_t count) {
        size_t index = at - _items;
        _grow(_size + count);
        if (index < _size) memmove(_items + index + count, _items + index, (_size - index) * sizeof(T));
        _size += count;
        return _items + index;
    }

    T* insert(const T* at, T value) { return new (_open(at, 1)) T(value); }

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
        if (last != end()) memmove((T*)first, last, (end() - last) * sizeof(T));
        _size -= last - first;
        return (T*)first;
    }
};
}

