// <stdio.h> and <errno.h>. Nothing is buffered.

struct FILE;

int errno;
char* strerror(int code) { return (char*)(code == ENOENT ? "No such file or directory" : code ? "Unknown error" : "Success"); }
void perror(const char* text) { fprintf(stderr, text && *text ? "%s: %s\n" : "%.0s%s\n", text, strerror(errno)); }

FILE* __open(const char* path, const char* mode, FILE* stream = nullptr) = FileOpen;
size_t __read(FILE* stream, void* to, size_t bytes, int last = EOF) = FileRead;
size_t __write(FILE* stream, const void* from, size_t bytes) = FileWrite;
int __peek(FILE* stream) = FilePeek;
long __seek(FILE* stream, long offset, int whence, bool for_writing = false) = FileSeek;
int __ended(FILE* stream, bool forgets) = FileEnded;

FILE* freopen(const char* path, const char* mode, FILE* stream) {
    stream = path ? __open(path, mode, stream) : nullptr;
    if (!stream) errno = ENOENT;
    return stream;
}
FILE* fopen(const char* path, const char* mode) { return freopen(path, mode, nullptr); }
FILE* tmpfile() { return __open(nullptr, "w+"); }
int fclose(FILE* stream) = FileClose;
int setvbuf(FILE* stream, char* buffer, int mode, size_t size) { return 0; }
int fflush(FILE* stream) { return 0; }
void setbuf(FILE* stream, char* buffer) {}

int feof(FILE* stream) { return __ended(stream, false); }
int ferror(FILE* stream) { return 0; }
void clearerr(FILE* stream) { __ended(stream, true); }
long ftell(FILE* stream) { return max(__seek(stream, 0, SEEK_CUR), __seek(stream, 0, SEEK_CUR, true)); }
int fseek(FILE* stream, long offset, int whence) { clearerr(stream); return __seek(stream, offset, whence) < 0 ? -1 : 0; }
void rewind(FILE* stream) { fseek(stream, 0, SEEK_SET); }

BOTH int printf(const char* format, ...) = Printf;
int fprintf(FILE* stream, const char* format, ...) = Fprintf;
int sprintf(char* buffer, const char* format, ...) = Sprintf;
int snprintf(char* buffer, size_t capacity, const char* format, ...) = Snprintf;
int puts(const char* text) { return printf("%s\n", text); }
int fputs(const char* text, FILE* stream) { return fprintf(stream, "%s", text) < 0 ? EOF : 1; }
int fputc(int character, FILE* stream) { return fprintf(stream, "%c", character) < 0 ? EOF : character & 255; }
int putc(int character, FILE* stream) { return fputc(character, stream); }
int putchar(int character) { return fputc(character, stdout); }
size_t fwrite(const void* items, size_t size, size_t count, FILE* stream) { return size ? __write(stream, items, size * count) / size : 0; }

int fscanf(FILE* stream, const char* format, ...) = Fscanf;
int sscanf(const char* text, const char* format, ...) = Sscanf;
int scanf(const char* format, ...) = Scanf;
int fgetc(FILE* stream) = FileGet;
int getc(FILE* stream) = FileGet;
int getchar() { return fgetc(stdin); }
size_t fread(void* items, size_t size, size_t count, FILE* stream) { return size ? __read(stream, items, size * count) / size : 0; }

void __unsupported(const char* what) = Unsupported;

int ungetc(int character, FILE* stream) {
    if (character == EOF) return EOF;
    if (fseek(stream, -1, SEEK_CUR) || __peek(stream) != (character & 255)) __unsupported("putting back any character but the last one read");
    return character & 255;
}

char* fgets(char* line, int capacity, FILE* stream) {
    size_t length = capacity > 1 ? __read(stream, line, capacity - 1, '\n') : 0;
    if (!length && capacity != 1) return nullptr;
    line[length] = 0;
    return line;
}

ssize_t getline(char** line, size_t* capacity, FILE* stream) {
    if (!*line || *capacity < 2) *line = (char*)realloc(*line, *capacity = 120);
    size_t length = 0;
    for (size_t more; (more = __read(stream, *line + length, *capacity - length - 1, '\n'));) {
        (*line)[length += more] = 0;
        if ((*line)[length - 1] == '\n') break;
        if (length + 1 == *capacity) *line = (char*)realloc(*line, *capacity *= 2);
    }
    return length ? length : -1;
}

