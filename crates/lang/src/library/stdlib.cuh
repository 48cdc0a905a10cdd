// <stdlib.h>, and `getopt`.

void exit(int status) = Exit;
void abort() { exit(134); }
int rand() = Rand;
void srand(unsigned seed) = Srand;
long random() { return rand(); }
void srandom(unsigned seed) = Srand;

void* calloc(size_t count, size_t size) {
    void* memory = malloc(count * size);
    return memory ? memset(memory, 0, count * size) : memory;
}

void* aligned_alloc(size_t alignment, size_t bytes) { return malloc(bytes); }

void* realloc(void* memory, size_t bytes) = Realloc;
int posix_memalign(void** out, size_t alignment, size_t bytes) { *out = malloc(bytes); return 0; }

// The environment starts empty. The newest value of a variable is first.
struct __variable {
    char *name, *value;
    __variable* older;
};
__variable* __environment = nullptr;

char* getenv(const char* name) {
    for (__variable* at = __environment; at; at = at->older) if (!strcmp(at->name, name)) return at->value;
    return nullptr;
}

int setenv(const char* name, const char* value, int replaces) {
    if (replaces || !getenv(name)) __environment = new __variable{strdup(name), strdup(value), __environment};
    return 0;
}

char* optarg;
int optind = 1, opterr = 1, optopt;

int getopt(int count, char* const* arguments, const char* options) {
    static char* rest;
    if (!rest || !*rest) {
        if (optind < count && !strcmp(arguments[optind], "--")) return optind++, -1;
        int next = optind;
        while (next < count && (arguments[next][0] != '-' || !arguments[next][1])) next++;
        if (next == count) return -1;
        if (next > optind) __unsupported("an option that follows another kind of argument, with `getopt`,");
        rest = arguments[optind] + 1;
    }
    int letter = *rest++;
    const char* known = letter == ':' ? nullptr : strchr(options, letter);
    optarg = nullptr;
    if (known && known[1] == ':' && *rest) optarg = rest, rest += strlen(rest);
    optind += !*rest;
    if (known && (known[1] != ':' || known[2] == ':' || optarg)) return letter;
    if (known && optind < count) return optarg = arguments[optind++], letter;
    optopt = letter;
    if (opterr && *options != ':') fprintf(stderr, "%s: %s -- '%c'\n", arguments[0], known ? "option requires an argument" : "invalid option", letter);
    return known && *options == ':' ? ':' : '?';
}

struct div_t { int quot, rem; };
div_t div(int a, int b) { return {a / b, a % b}; }

unsigned long __seed48 = 0;
void srand48(long seed) { __seed48 = (unsigned long)(unsigned)seed << 16 | 0x330e; }
unsigned long __next48() { return __seed48 = (__seed48 * 0x5deece66d + 11) & 0xffffffffffff; }
double drand48() { return __next48() / 281474976710656.0; }
long lrand48() { return __next48() >> 17; }

int rand_r(unsigned* seed) {
    int result = 0;
    for (int bits : {11, 10, 10}) {
        *seed = *seed * 1103515245 + 12345;
        result = result << 10 ^ (*seed >> 16) % (1 << bits);
    }
    return result;
}

// Skips spaces and a sign, and returns whether that was a minus.
bool __skip_sign(const char*& text) {
    while (isspace(*text)) text++;
    bool is_negative = *text == '-';
    if (is_negative || *text == '+') text++;
    return is_negative;
}

// The size of the number, or the largest there is. `end` stays at `start` if there is no number.
unsigned long __parse_integer(const char* start, char** end, int base, bool& is_negative) {
    const char* text = start;
    is_negative = __skip_sign(text);
    bool is_hex = (base == 0 || base == 16) && text[0] == '0' && tolower(text[1]) == 'x' && isxdigit(text[2]);
    if (is_hex) text += 2;
    if (base == 0) base = is_hex ? 16 : *text == '0' ? 8 : 10;
    unsigned long value = 0;
    for (; isalnum(*text); start = ++text) {
        int digit = isdigit(*text) ? *text - '0' : tolower(*text) - 'a' + 10;
        if (digit >= base) break;
        value = value > (ULONG_MAX - digit) / base ? ULONG_MAX : value * base + digit;
    }
    if (end) *end = (char*)start;
    return value;
}

unsigned long strtoul(const char* text, char** end, int base) {
    bool is_negative;
    unsigned long value = __parse_integer(text, end, base, is_negative);
    return is_negative && value != ULONG_MAX ? -value : value;
}

long strtol(const char* text, char** end, int base) {
    bool is_negative;
    unsigned long value = __parse_integer(text, end, base, is_negative);
    if (value > LONG_MAX) return is_negative ? LONG_MIN : LONG_MAX;
    return is_negative ? -(long)value : value;
}

long long strtoll(const char* text, char** end, int base) { return strtol(text, end, base); }
unsigned long long strtoull(const char* text, char** end, int base) { return strtoul(text, end, base); }
int atoi(const char* text) { return strtol(text, nullptr, 10); }
long atol(const char* text) { return strtol(text, nullptr, 10); }
long long atoll(const char* text) { return strtol(text, nullptr, 10); }

double __parse_real(const char* text, size_t length) = ParseReal;

// The length of the decimal number, `inf` or `nan` that starts `text`, which has no sign.
size_t __real_length(const char* text) {
    if (!strncasecmp(text, "infinity", 8)) return 8;
    if (!strncasecmp(text, "inf", 3) || !strncasecmp(text, "nan", 3)) return 3;
    const char *digits = "0123456789", *at = text + strspn(text, digits);
    if (*at == '.' && (at > text || isdigit(at[1]))) at += 1 + strspn(at + 1, digits);
    if (at > text && tolower(*at) == 'e') {
        const char* power = at + 1 + (at[1] == '+' || at[1] == '-');
        if (isdigit(*power)) at = power + strspn(power, digits);
    }
    return at - text;
}

double strtod(const char* start, char** end) {
    const char* text = start;
    bool is_negative = __skip_sign(text);
    size_t length = __real_length(text);
    if (end) *end = (char*)(length ? text + length : start);
    double value = __parse_real(text, length);
    return is_negative && length ? -value : value;
}

float strtof(const char* text, char** end) { return strtod(text, end); }
double atof(const char* text) { return strtod(text, nullptr); }

void* bsearch(const void* key, const void* items, size_t count, size_t size, int (*compare)(const void*, const void*)) {
    for (size_t low = 0, high = count; low < high;) {
        size_t middle = (low + high) / 2;
        int order = compare(key, (char*)items + middle * size);
        if (!order) return (char*)items + middle * size;
        if (order < 0) high = middle;
        else low = middle + 1;
    }
    return nullptr;
}

// A merge sort, as glibc's is, so that equal items end in the same order.
void qsort(void* items, size_t count, size_t size, int (*compare)(const void*, const void*)) {
    if (count < 2) return;
    char *left = (char*)items, *middle = left + count / 2 * size, *right = middle, *end = left + count * size;
    qsort(left, count / 2, size, compare);
    qsort(right, count - count / 2, size, compare);
    char *merged = (char*)malloc(count * size), *out = merged;
    for (; left < middle; out += size) {
        char*& next = right == end || compare(left, right) <= 0 ? left : right;
        memcpy(out, next, size);
        next += size;
    }
    memcpy(items, merged, out - merged);
    free(merged);
}

