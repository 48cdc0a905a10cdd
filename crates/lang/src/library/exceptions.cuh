// <exception> and <stdexcept>, and what the checker calls to throw and to catch.

namespace std {
struct exception {
    const char* _what = "std::exception";
    virtual ~exception() {}
    virtual const char* what() const { return _what; }
};

#define EXCEPTION(name) \
    struct name : exception { \
        explicit name(const char* what) { _what = strdup(what); } \
        explicit name(const string& what) : name(what.c_str()) {} \
    };
#define KIND_OF(Base, name) struct name : Base { using Base::Base; };
EXCEPTION(runtime_error) KIND_OF(runtime_error, range_error) KIND_OF(runtime_error, overflow_error)
EXCEPTION(logic_error) KIND_OF(logic_error, invalid_argument) KIND_OF(logic_error, out_of_range)
KIND_OF(logic_error, domain_error) KIND_OF(logic_error, length_error)
struct bad_alloc : exception { bad_alloc() { _what = "std::bad_alloc"; } };
}

void __throw_out_of_range(const char* what) { throw std::out_of_range(what); }
void __throw_invalid_argument(const char* what) { throw std::invalid_argument(what); }
void __throw_length_error(const char* what) { throw std::length_error(what); }

// The latest exception, and a list of the types as which it can be caught.
struct __thrown_part { const char* type; void* address; __thrown_part* next; };
struct __thrown { const char* name; const std::exception* standard; __thrown_part* parts; } __latest;

template <class T> T* __new_exception(T value, const char* name) {
    __latest = {name};
    return new T(std::move(value));
}

void __note_standard(const void*) {}
void __note_standard(const std::exception* thrown) { __latest.standard = thrown; }
template <class T> void __throw_as(const char* type, T* address) {
    __latest.parts = new __thrown_part{type, (void*)address, __latest.parts};
    __note_standard(address);
}

void* __thrown_as(const char* type) {
    for (__thrown_part* part = __latest.parts; part; part = part->next) if (!strcmp(part->type, type)) return part->address;
    return nullptr;
}

void __unwind() = Unwind;
void __throw() {
    if (__latest.name) __unwind();
    fprintf(stderr, __latest.name ? "terminate called after throwing an instance of '%s'\n" : "terminate called without an active exception\n", __latest.name);
    if (__latest.standard) fprintf(stderr, "  what():  %s\n", __latest.standard->what());
    abort();
}

