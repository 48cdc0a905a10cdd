#include <cstdio>

struct Noisy {
    int id;
    ~Noisy() { printf("~%d ", id); }
};

int collatz(int n) {
    int steps = 0;
again:
    if (n == 1) goto done;
    n = n % 2 ? 3 * n + 1 : n / 2;
    steps++;
    goto again;
done:
    return steps;
}

int main() {
    printf("%d\n", collatz(27));
    for (int i = 0; i < 5; i++) {
        int tries = 0;
    retry:
        Noisy noisy{10 * i + tries};
        for (int j = 0; j < 3; j++) {
            if (j == 1 && tries++ < i) goto retry;
        }
        switch (i) {
            case 0: continue;
            case 1: break;
        }
        if (i == 2) break;
        printf("end ");
    }
    int a = 0, b = 0;
    goto second;
first:
    a++;
second:
    b++;
    if (b % 2) goto first;
    if (b < 6) goto second;
    printf("\n%d %d\n", a, b);
}
