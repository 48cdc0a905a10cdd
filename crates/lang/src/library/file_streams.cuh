// <fstream> and <sstream>. A string stream is a temporary file.

namespace std {
struct __owning_stream : ostream {
    __owning_stream() {}
    __owning_stream(const __owning_stream& other) = delete;
    ~__owning_stream() { if (_file) fclose(_file); }
};

// Every file that it opens is opened with the modes in `Always` as well.
template <int Always> struct __file_stream : __owning_stream {
    __file_stream() {}
    explicit __file_stream(const string& path, int mode = Always ? 0 : in | out) { open(path, mode); }

    void open(const string& path, int mode = Always ? 0 : in | out) {
        mode |= Always;
        const char* letters = mode & app ? (mode & in ? "a+" : "a") : !(mode & out) ? "r" : !(mode & in) ? "w" : mode & trunc ? "w+" : "r+";
        _failed = _file || !(_file = fopen(path.c_str(), letters));
        if (!_failed) clear();
        if (mode & ate) seekg(0, end);
    }

    bool is_open() const { return _file; }
    void close() { _failed |= !_file || fclose(_file); _file = nullptr; }
};
typedef __file_stream<ios::in> ifstream;
typedef __file_stream<ios::out> ofstream;
typedef __file_stream<0> fstream;

struct stringstream : __owning_stream {
    bool _appends = false;
    stringstream() { str(""); }
    explicit stringstream(int mode) : stringstream("", mode) {}
    explicit stringstream(const string& text, int mode = 0) : _appends(mode & (app | ate)) { str(text); }

    void str(const string& text) {
        _file = __open(nullptr, "w+s", _file);
        __write(_file, text.data(), text.size());
        if (!_appends) __seek(_file, 0, beg, true);
    }

    string str() const {
        long place = __seek(_file, 0, cur);
        string text(__seek(_file, 0, end), 0);
        __seek(_file, 0, beg);
        __read(_file, text.data(), text.size());
        __seek(_file, place, beg);
        return text;
    }
};
typedef stringstream istringstream, ostringstream;
}

