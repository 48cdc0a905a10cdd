// <string>.

namespace std {
struct string {
    // Always closed by a zero.
    char* _items = (char*)calloc(1, 1);
    size_t _size = 0, _capacity = 0;
    static constexpr size_t npos = -1;
    SEQUENCE(char)

    string() {}
    string(const char* text) { append(text, strlen(text)); }
    string(const char* text, size_t count) { append(text, count); }
    string(const char* first, const char* last) { append(first, last - first); }
    string(size_t count, char character) { resize(count, character); }
    string(const string& other) { append(other); }
    string(const string& other, size_t start, size_t count = npos) { append(other.substr(start, count)); }
    string(string&& other) { swap(other); }
    template <class U> string(__reversed<U> first, __reversed<U> last) { copy(first, last, back_inserter(*this)); }
    ~string() { free(_items); }
    string& operator=(string other) { swap(other); return *this; }
    string& operator=(char character) { return *this = string(1, character); }

    size_t size() const { return _size; }
    size_t length() const { return _size; }
    const char* c_str() const { return _items; }
    void clear() { resize(0); }
    void pop_back() { resize(_size - 1); }
    void push_back(char character) { resize(_size + 1, character); }
    void reserve(size_t count) {}

    void swap(string& other) {
        std::swap(_items, other._items);
        std::swap(_size, other._size);
        std::swap(_capacity, other._capacity);
    }

    // Sets the size, and returns any storage that this replaces, for the caller to free.
    char* _set_size(size_t count) {
        char* old = nullptr;
        if (count > _capacity) {
            old = _items;
            _capacity = count > 2 * _size ? count : 2 * _size;
            _items = (char*)memcpy(malloc(_capacity + 1), old, _size + 1);
        }
        _items[_size = count] = 0;
        return old;
    }

    void resize(size_t count, char character = 0) {
        size_t before = _size;
        free(_set_size(count));
        if (count > before) memset(_items + before, character, count - before);
    }

    string& append(const char* text, size_t count) {
        char* old = _set_size(_size + count);
        if (count) memcpy(end() - count, text, count);
        free(old);
        return *this;
    }

    string& append(const string& other) { return append(other._items, other._size); }
    string& append(size_t count, char character) { resize(_size + count, character); return *this; }
    string& operator+=(const string& other) { return append(other); }
    string& operator+=(char character) { return append(1, character); }

    string& assign(const string& other) { return *this = other; }
    string& assign(size_t count, char character) { return *this = string(count, character); }

    string substr(size_t start = 0, size_t count = npos) const {
        if (start > _size) __throw_out_of_range("the position is past the end of the string");
        return string(_items + start, count < _size - start ? count : _size - start);
    }

    string& replace(size_t start, size_t count, const string& text) {
        string tail = substr(start + substr(start, count)._size);
        return *this = substr(0, start).append(text).append(tail);
    }

    string& insert(size_t start, const string& text) { return replace(start, 0, text); }
    string& insert(size_t start, size_t count, char character) { return insert(start, string(count, character)); }
    string& erase(size_t start = 0, size_t count = npos) { return replace(start, count, ""); }
    template <class C> char* erase(C* first, C* last) { size_t at = first - _items; erase(at, last - first); return _items + at; }
    template <class C> char* erase(C* at) { return erase(at, at + 1); }

    size_t find(const string& part, size_t start = 0) const {
        for (size_t at = start; at <= _size && part._size <= _size - at; at++) {
            if (!memcmp(_items + at, part._items, part._size)) return at;
        }
        return npos;
    }

    size_t rfind(const string& part, size_t start = npos) const {
        for (size_t at = part._size > _size ? 0 : min(start, _size - part._size) + 1; at--;) {
            if (!memcmp(_items + at, part._items, part._size)) return at;
        }
        return npos;
    }

    size_t _find_among(const string& set, size_t start, long step, bool is_member) const {
        for (long at = min(start, _size - (step < 0)); _size && 0 <= at && at < (long)_size; at += step) {
            if ((memchr(set._items, _items[at], set._size) != nullptr) == is_member) return at;
        }
        return npos;
    }

#define FIND_CHARACTER(name, from) \
    size_t name(char character, size_t start = from) const { return name(string(1, character), start); }
#define FIND_AMONG(name, from, step, is_member) \
    size_t name(const string& set, size_t start = from) const { return _find_among(set, start, step, is_member); } \
    FIND_CHARACTER(name, from)
    FIND_CHARACTER(find, 0) FIND_CHARACTER(rfind, npos)
    FIND_AMONG(find_first_of, 0, 1, true) FIND_AMONG(find_first_not_of, 0, 1, false)
    FIND_AMONG(find_last_of, npos, -1, true) FIND_AMONG(find_last_not_of, npos, -1, false)

    int compare(size_t start, size_t count, const string& other) const { return substr(start, count).compare(other); }

    int compare(const string& other) const {
        int order = memcmp(_items, other._items, min(_size, other._size));
        return order ? order : (long)_size - (long)other._size;
    }
};

string operator+(string left, const string& right) { left += right; return left; }
string operator+(string left, char right) { left += right; return left; }
string operator+(char left, const string& right) { return string(1, left) + right; }
#define STRING_ORDER(op) bool operator op(const string& left, const string& right) { return left.compare(right) op 0; }
STRING_ORDER(==) STRING_ORDER(!=) STRING_ORDER(<) STRING_ORDER(<=) STRING_ORDER(>) STRING_ORDER(>=)

#define TO_STRING(T, format) \
    string to_string(T value) { \
        char text[400]; \
        return string(text, sprintf(text, format, value)); \
    }
TO_STRING(int, "%d") TO_STRING(unsigned, "%u") TO_STRING(long, "%ld") TO_STRING(unsigned long, "%lu")
TO_STRING(long long, "%lld") TO_STRING(unsigned long long, "%llu") TO_STRING(double, "%f")

#define FROM_STRING(T, name, parse, ...) \
    T name(const string& text, size_t* used = nullptr, int base = 10) { \
        char* end; \
        auto value = parse(text.c_str(), &end, ##__VA_ARGS__); \
        if (end == text.c_str()) __throw_invalid_argument(#name); \
        if (is_same<T, int>::value && value != (T)value) __throw_out_of_range(#name); \
        if (used) *used = end - text.c_str(); \
        return value; \
    }
FROM_STRING(int, stoi, strtol, base) FROM_STRING(long, stol, strtol, base) FROM_STRING(long long, stoll, strtol, base)
FROM_STRING(unsigned long, stoul, strtoul, base) FROM_STRING(unsigned long long, stoull, strtoul, base)
FROM_STRING(float, stof, strtod) FROM_STRING(double, stod, strtod)
}

