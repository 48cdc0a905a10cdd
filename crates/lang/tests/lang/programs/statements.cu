#include <cstdio>
#include <cstdlib>
#include <cstring>
#include <initializer_list>

#define STRING(x) #x
#define EXPANDED(x) STRING(x)
#define GLUE(a, b) a##b
#define N 4
#define SQUARE(x) ((x) * (x))
#define LOG(format, ...) printf("log: " format "\n", ##__VA_ARGS__)
#define CHECK(call) do { int status = (call); if (status) printf("%s failed on line %d\n", #call, __LINE__); } while (0)
#define twice(x) twice(twice(x))
#if defined(N) && N * 2 > 7 && !defined MISSING
#define BRANCH "first"
#elif 1 / 0
#else
#error unreachable
#endif
#if 0
it's not code
#endif

typedef struct { int rows, cols; float* data; } Matrix;
typedef float Row[3];
struct Node { int key; struct Node* next; };
namespace util { int count = 3; namespace inner { int scale(int x, int by = 2) { return x * by * count; } } }
int table[2][3] = {1, 2, 3, {4}};
const char* names[] = {"zero", "one", "two"};
extern "C" int next_id() { static int id = 100; return id++; }
int (twice)(int x) { return 2 * x; }
int factorial(int n);
int ascending(const void* a, const void* b) { return *(const int*)a - *(const int*)b; }
int apply(int (*f)(int), int x) { return f(x); }
void exchange(int& a, int& b) { int held = a; a = b; b = held; }
float total(const float grid[][3], int rows) { float sum = 0; while (rows--) for (float x : grid[rows]) sum += x; return sum; }
Matrix shrunk(Matrix m) { m.rows--; return m; }

int main(int argc, char** argv) {
    int GLUE(my, var) = SQUARE(N + 1);
    LOG("%d %s %s %s", myvar, STRING(N  + "q"), EXPANDED(N), BRANCH);
    LOG("none");
    CHECK(argc);
    for (int i = 0, j = 6; i < 6; i++, j--) {
        switch (i) {
            case 0: case 1: printf("low ");
            case 2: printf("%d\n", j); break;
            default: { if (i == 3) continue; printf("other\n"); }
            case N + 1: printf("fell\n");
        }
    }
    int k = 0;
    do if (++k == 2) continue; while (k < 5);
    printf("%d %d %d %d %s\n", k, table[1][0], table[1][2], util::inner::scale(5), names[2]);
    if (int id = next_id()) k = id;
    if (int id = k; id < 0) return 1;
    printf("%d %d %d\n", next_id(), twice(3), apply(factorial, 5));

    int values[] = {5, 3, 9, 1}, *end = values + sizeof values / sizeof *values;
    exchange(values[0], end[-1]);
    (values[0] < values[1] ? values[0] : values[1]) += 10;
    qsort(values, end - values, sizeof(int), ascending);
    for (int* p = values; p != end;) printf("%d ", *p++);

    Row grid[2] = {{1, 2, 3}, {4, 5}};
    float (*rows)[3] = grid;
    Matrix m = {2, 3, &grid[0][0]}, copy = shrunk(m);
    printf("%g %g %d %d %g\n", total(grid, 2), rows[1][1], m.rows, copy.rows, shrunk(copy).data[3]);

    int height = argc + 2, width = argc + 3;
    int varying[height][width], zeros[width] = {0};
    for (int r = 0; r < height; r++) for (int c = 0; c < width; c++) varying[r][c] = r * 10 + c;
    printf("%zu %d %d %d\n", sizeof varying, varying[2][3], ((int*)varying)[5], zeros[3]);

    Node* list = NULL;
    for (int key : {1, 2, 3}) list = new Node{key, list};
    while (list) { Node* next = list->next; printf("%d ", list->key); delete list; list = next; }
    int* cleared = new int[3]();
    int* listed = new int[3]{7, 8};
    char text[20] = "ab";
    strcat(text, "c\x41\101" "d");
    printf("%d %d %d %s %zu %d %g\n", cleared[2], listed[1], listed[2], text, strlen(text), atoi(" -42x"), atof("1.25e2"));
    delete[] cleared;
    delete[] listed;
}

int factorial(int n) { return n <= 1 ? 1 : n * factorial(n - 1); }
