// <iostream> and <iomanip>, over the streams of C.

namespace std {
typedef long streamsize, streampos, streamoff;

struct ios {
    typedef int fmtflags, openmode, seekdir;
    static constexpr int in = 1, out = 2, app = 4, ate = 8, trunc = 16, binary = 32, beg = SEEK_SET, cur = SEEK_CUR, end = SEEK_END;
    static constexpr int dec = 0, hex = 1, oct = 2, basefield = 3;
    static constexpr int fixed = 4, scientific = 8, floatfield = 12;
    static constexpr int right = 0, left = 16, internal = 1024, adjustfield = 1040;
    static constexpr int boolalpha = 32, showpos = 64, showpoint = 128, uppercase = 256, showbase = 512;
    static bool sync_with_stdio(bool is_synchronised = true) { return true; }
};
typedef ios ios_base;

enum __action { __set_flags, __set_width, __set_precision, __set_fill, __put, __skip_spaces };
struct __manipulator {
    __action action;
    int value, mask;
};

#define FLAG(name, mask) const __manipulator name = {__set_flags, ios::name, ios::mask};
#define SWITCH(name) FLAG(name, name) const __manipulator no##name = {__set_flags, 0, ios::name};
FLAG(dec, basefield) FLAG(hex, basefield) FLAG(oct, basefield) FLAG(fixed, floatfield) FLAG(scientific, floatfield)
FLAG(left, adjustfield) FLAG(right, adjustfield) FLAG(internal, adjustfield)
SWITCH(boolalpha) SWITCH(showpos) SWITCH(showpoint) SWITCH(uppercase) SWITCH(showbase)
const __manipulator defaultfloat = {__set_flags, 0, ios::floatfield}, flush = {__set_flags}, endl = {__put, '\n'}, ends = {__put}, ws = {__skip_spaces};
__manipulator setw(int width) { return {__set_width, width}; }
__manipulator setprecision(int digits) { return {__set_precision, digits}; }
__manipulator setfill(char fill) { return {__set_fill, fill}; }
__manipulator setbase(int base) { return base == 16 ? hex : base == 8 ? oct : dec; }
__manipulator resetiosflags(int flags) { return {__set_flags, 0, flags}; }
__manipulator setiosflags(int flags) { return {__set_flags, flags}; }

// What `rdbuf` gives.
struct __buffer { FILE* file; };

struct ostream : ios {
    // Null until a file is opened.
    FILE* _file = nullptr;
    int _flags = 0, _width = 0, _precision = 6;
    char _fill = ' ';
    bool _at_end = false, _failed = false;
    long _count = 0;

    bool eof() const { return _at_end; }
    bool fail() const { return _failed; }
    bool bad() const { return false; }
    bool good() const { return !_at_end && !_failed; }
    void clear() { _at_end = _failed = false; if (_file) clearerr(_file); }
    explicit operator bool() const { return !_failed; }
    bool _ready() { return !(_failed |= _at_end || !_file); }
    void tie(ostream* other) {}

    ostream& write(const char* text, long length) { if (_ready()) _failed = __write(_file, text, length) < length; return *this; }
    ostream& put(char character) { return write(&character, 1); }
    ostream& flush() { return *this; }

    ostream& _seek(long offset, int from, bool for_writing) {
        if (!_failed) clear();
        if (_ready()) _failed = __seek(_file, offset, from, for_writing) < 0;
        return *this;
    }
    ostream& seekg(long offset, int from = beg) { return _seek(offset, from, false); }
    ostream& seekp(long offset, int from = beg) { return _seek(offset, from, true); }
    long tellg() { return _ready() ? __seek(_file, 0, cur) : -1; }
    long tellp() { return _failed || !_file ? -1 : __seek(_file, 0, cur, true); }

    __buffer rdbuf() const { return {_file}; }
    ostream& operator<<(__buffer from) {
        char part[4096];
        long all = 0;
        for (long count; from.file && (count = __read(from.file, part, sizeof part)); all += count) write(part, count);
        _failed |= !all;
        return *this;
    }

    int flags() const { return _flags; }
    long precision() const { return _precision; }
    int flags(int value) { int old = _flags; _flags = value; return old; }
    long precision(long value) { int old = _precision; _precision = value; return old; }
    long width(long value) { int old = _width; _width = value; return old; }
    char fill(char value) { char old = _fill; _fill = value; return old; }
    int setf(int value, int mask = 0) { return flags((_flags & ~mask) | value); }
    void unsetf(int mask) { _flags &= ~mask; }

    ostream& _padded(const char* text, long length) {
        bool is_left = _flags & ios::left;
        if (_flags & ios::internal && length && (*text == '-' || *text == '+')) put(*text++), length--, _width--;
        if (is_left) write(text, length);
        for (long i = length; i < _width; i++) put(_fill);
        _width = 0;
        return is_left ? *this : write(text, length);
    }

    // `bits` is the value as its own unsigned type holds it.
    ostream& _integer(long value, unsigned long bits, bool is_signed) {
        char text[32];
        int base = _flags & ios::basefield;
        if (base == ios::dec) {
            return _padded(text, sprintf(text, !is_signed ? "%lu" : _flags & ios::showpos ? "%+ld" : "%ld", value));
        }
        char format[] = "%0lx";
        if (_flags & ios::showbase) format[1] = '#';
        format[3] = base == ios::oct ? 'o' : _flags & ios::uppercase ? 'X' : 'x';
        return _padded(text, sprintf(text, format, bits));
    }

    ostream& operator<<(double value) {
        char format[] = "%00.*g", text[512];
        if (_flags & ios::showpos) format[1] = '+';
        if (_flags & ios::showpoint) format[2] = '#';
        format[5] = (_flags & ios::uppercase ? "GfEG" : "gfeg")[(_flags & ios::floatfield) / ios::fixed];
        return _padded(text, sprintf(text, format, _precision < 150 ? _precision : 150, value));
    }

#define PRINT_INTEGER(T) \
    ostream& operator<<(T value) { return _integer(value, (unsigned T)value, true); } \
    ostream& operator<<(unsigned T value) { return _integer(value, value, false); }
    PRINT_INTEGER(short) PRINT_INTEGER(int) PRINT_INTEGER(long) PRINT_INTEGER(long long)

    ostream& operator<<(bool value) { return _flags & ios::boolalpha ? *this << (value ? "true" : "false") : *this << (int)value; }
    ostream& operator<<(char character) { return _padded(&character, 1); }
    ostream& operator<<(signed char character) { return *this << (char)character; }
    ostream& operator<<(unsigned char character) { return *this << (char)character; }
    ostream& operator<<(const char* text) { return _padded(text, strlen(text)); }
    ostream& operator<<(const string& text) { return _padded(text.data(), text.size()); }

    ostream& operator<<(ostream& (*manipulate)(ostream&)) { return manipulate(*this); }
    ostream& operator<<(nullptr_t) { return *this << "nullptr"; }

    ostream& operator<<(const void* pointer) {
        char text[32];
        return _padded(text, sprintf(text, "%#lx", (size_t)pointer));
    }

    ostream& operator<<(__manipulator manipulator) {
        switch (manipulator.action) {
            case __set_flags: setf(manipulator.value, manipulator.mask); break;
            case __set_width: _width = manipulator.value; break;
            case __set_precision: _precision = manipulator.value; break;
            case __set_fill: _fill = manipulator.value; break;
            case __put: put(manipulator.value); break;
            case __skip_spaces: if (_ready()) _has_read(!fscanf(_file, " "));
        }
        return *this;
    }

    ostream& _has_read(bool succeeded) {
        _at_end |= _file && feof(_file);
        _failed |= !succeeded;
        return *this;
    }

    // Whether there is anything but spaces to read.
    bool _has_word() { return _ready() && _has_read(!fscanf(_file, " ") && __peek(_file) != EOF); }

    long gcount() const { return _count; }
    int peek() { int next = _ready() ? __peek(_file) : EOF; _has_read(true); return next; }
    int get() { int next = _ready() ? fgetc(_file) : EOF; _has_read(_count = next != EOF); return next; }
    ostream& get(char& character) { int next = get(); if (_count) character = next; return *this; }
    ostream& unget() { return seekg(-1, cur); }
    ostream& read(char* to, long count) { _count = _ready() ? __read(_file, to, count) : 0; return _has_read(_count == count); }

    ostream& ignore(long most = 1, int last = EOF) {
        int next = _ready() ? -2 : EOF;
        for (_count = 0; _count < most && next != EOF && next != last; _count += next != EOF) next = fgetc(_file);
        return _has_read(true);
    }

    ostream& getline(char* line, long capacity, char ending = '\n') {
        long length = _count = _ready() ? __read(_file, line, capacity - 1, (unsigned char)ending) : 0;
        bool is_whole = length && line[length - 1] == ending;
        line[length - is_whole] = 0;
        if (!is_whole && !_failed && __peek(_file) == (unsigned char)ending) is_whole = ++_count, fgetc(_file);
        return _has_read(is_whole || (length && feof(_file)));
    }

    // A number that is missing reads as 0, and one that is too large as the largest.
    template <class T, class Wide> ostream& _number(T& value, const char* format) {
        if (!_has_word()) return *this;
        Wide wide = 0;
        bool is_read = fscanf(_file, format, &wide) == 1, fits = (T)wide == wide || wide != wide;
        value = fits ? (T)wide : wide < 0 ? numeric_limits<T>::lowest() : numeric_limits<T>::max();
        return _has_read(is_read && fits);
    }

    const char* _integer_format(bool is_signed) const { return _flags & hex ? "%lx" : _flags & oct ? "%lo" : is_signed ? "%ld" : "%lu"; }
#define READ_INTEGER(T) \
    ostream& operator>>(T& value) { return _number<T, long>(value, _integer_format(true)); } \
    ostream& operator>>(unsigned T& value) { return _number<unsigned T, unsigned long>(value, _integer_format(false)); }
    READ_INTEGER(short) READ_INTEGER(int) READ_INTEGER(long) READ_INTEGER(long long)
    ostream& operator>>(float& value) { return _number<float, float>(value, "%f"); }
    ostream& operator>>(double& value) { return _number<double, double>(value, "%lf"); }
    ostream& operator>>(bool& value) { int number = value; *this >> number; value = number; return _has_read(number == value); }
    ostream& operator>>(char& character) { return _has_word() ? get(character) : *this; }
    ostream& operator>>(unsigned char& character) { return *this >> (char&)character; }
    ostream& operator>>(char* word) { return _has_word() ? _has_read(fscanf(_file, "%s", word)) : *this; }
    ostream& operator>>(__manipulator manipulator) { return *this << manipulator; }

    ostream& operator>>(string& word) {
        if (!_has_word()) return *this;
        word.clear();
        for (char part[64]; fscanf(_file, "%63[^ \t-\r]", part) == 1;) word += part;
        return _has_read(true);
    }
};
// One type reads and writes.
typedef ostream istream, iostream;

istream& getline(istream& stream, string& line, char ending = '\n') {
    if (!stream._ready()) return stream;
    line.clear();
    char part[256];
    for (size_t count; (count = __read(stream._file, part, sizeof part, (unsigned char)ending));) {
        bool is_last = part[count - 1] == ending;
        line.append(part, count - is_last);
        if (is_last) return stream;
    }
    return stream._has_read(!line.empty());
}

template <class T> struct ostream_iterator {
    ostream& _stream;
    const char* _separator;
    ostream_iterator(ostream& stream, const char* separator = "") : _stream(stream), _separator(separator) {}
    ostream_iterator& operator*() { return *this; }
    ostream_iterator& operator++() { return *this; }
    void operator=(const T& item) { _stream << item << _separator; }
};

ostream cout = {{}, stdout}, cerr = {{}, stderr}, clog = {{}, stderr}, cin = {{}, stdin};
}

