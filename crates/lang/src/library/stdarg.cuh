// <stdarg.h>, and the parts of <stdio.h> that are written with it.

// The checker passes whatever `...` takes as an array of these.
struct __argument {
    long integer;
    double real;
    const void* pointer;
};
typedef const __argument* va_list;

template <class T> __argument __as_argument(T value) { return {(long)value}; }
template <class T> __argument __as_argument(T* pointer) { return {0, 0, pointer}; }
__argument __as_argument(decltype(nullptr)) { return {}; }
__argument __as_argument(double value) { return {0, value}; }

template <class T> T __next_argument(va_list& list, T*) { return (T)list++->integer; }
template <class T> T* __next_argument(va_list& list, T**) { return (T*)list++->pointer; }
double __next_argument(va_list& list, double*) { return list++->real; }

// Formats the one conversion at `format`, and moves both it and `list` on.
int __format_one(char* out, size_t capacity, const char*& format, va_list& list) {
    char one[64], *end = one;
    do {
        if (*format == '*') end += sprintf(end, "%d", va_arg(list, int));
        else *end++ = *format;
    } while (*++format && strchr("-+ #.*0123456789hlzjt", *format) && end < one + 48);
    char kind = *end++ = *format;
    *end = 0;
    if (kind) format++;
    if (kind == '%' || !kind) return snprintf(out, capacity, "%%");
    if (strchr("sp", kind)) return snprintf(out, capacity, one, va_arg(list, char*));
    if (strchr("aefg", tolower(kind))) return snprintf(out, capacity, one, va_arg(list, double));
    if (strpbrk(one, "lzjt")) return snprintf(out, capacity, one, va_arg(list, long));
    return snprintf(out, capacity, one, va_arg(list, int));
}

int vsnprintf(char* out, size_t capacity, const char* format, va_list list) {
    size_t length = 0;
    while (*format) {
        size_t room = length < capacity ? capacity - length : 0;
        char* at = room ? out + length : nullptr;
        length += *format == '%' ? __format_one(at, room, format, list) : snprintf(at, room, "%c", *format++);
    }
    if (capacity && !length) *out = 0;
    return length;
}

int vsprintf(char* out, const char* format, va_list list) { return vsnprintf(out, LONG_MAX, format, list); }

int vfprintf(FILE* stream, const char* format, va_list list) {
    int length = vsnprintf(nullptr, 0, format, list);
    char text[length + 1];
    vsprintf(text, format, list);
    return fprintf(stream, "%s", text);
}

int vprintf(const char* format, va_list list) { return vfprintf(stdout, format, list); }

