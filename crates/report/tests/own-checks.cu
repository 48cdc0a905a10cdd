// Things that a host does with a kernel's results. Each section is put at the end of `main`.
//
// A `check` must pass, and must fail when the kernel gets some elements wrong. An `other` must
// never fail.

#include <algorithm>
#include <assert.h>
#include <cmath>
#include <iostream>
#include <numeric>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <vector>

const int N = 96;
#define NONE 12345

__global__ void add(const float* a, const float* b, float* c, int* twice, float* threes) {
    int i = threadIdx.x;
    int slip = SLIP * (i % 8 == 5);
    c[i] = a[i] + b[i] + slip;
    twice[i] = 2 * i + slip;
    threes[i] = a[i] - i + 3 + slip;
}

__global__ void halve(float* v) { v[threadIdx.x] *= 0.5f; }
__global__ void negate(float* v) { v[threadIdx.x] = SLIP - v[threadIdx.x]; }
__global__ void mark(int* v) { v[threadIdx.x] = threadIdx.x % 5 ? NONE : threadIdx.x; }
__global__ void cap(int* v, int most) { v[threadIdx.x] = min(v[threadIdx.x], most); }
__global__ void plain(const float* a, const float* b, float* c) {
    c[threadIdx.x] = b[threadIdx.x] + a[threadIdx.x];
}

bool nearly(float x, float y) {
    float scale = fmaxf(fabsf(x), fabsf(y)), gap = fabsf(x - y);
    if (scale < 1e-20f) scale = 1e-20f;
    if (scale > 1e20f) scale = 1e20f;
    return gap <= 1e-5f * scale;
}

bool same(const float* got, const float* wanted, int n) {
    for (int i = 0; i < n; i++) {
        if (got[i] == wanted[i]) continue;
        printf("%d: %f %f\n", i, got[i], wanted[i]);
        return false;
    }
    return true;
}

float total(const float* v, int n) { return n == 1 ? v[0] : total(v, n / 2) + total(v + n / 2, n - n / 2); }

struct Verdict { int at; double error; };

int main() {
    float a[N], b[N], c[N], sums[N], *threes, *d_a, *d_b, *d_c;
    int twice[N], *d_twice;
    for (int i = 0; i < N; i++) { a[i] = i; b[i] = i * 7 % 11; sums[i] = a[i] + b[i]; }
    cudaMalloc(&d_a, sizeof a);
    cudaMalloc(&d_b, sizeof b);
    cudaMalloc(&d_c, sizeof c);
    cudaMalloc(&d_twice, sizeof twice);
    cudaMallocManaged(&threes, sizeof c);
    cudaMemcpy(d_a, a, sizeof a, cudaMemcpyHostToDevice);
    cudaMemcpy(d_b, b, sizeof b, cudaMemcpyHostToDevice);
    add<<<1, N>>>(d_a, d_b, d_c, d_twice, threes);
    cudaMemcpy(c, d_c, sizeof c, cudaMemcpyDeviceToHost);
    cudaMemcpy(twice, d_twice, sizeof twice, cudaMemcpyDeviceToHost);
    int n = 0;

// == check: counts mismatches
for (int i = 0; i < N; i++) if (c[i] != a[i] + b[i]) n++;
// == check: adds up the outcomes
for (int i = 0; i < N; i++) n += twice[i] != 2 * i;
// == check: counts matches, and compares the count
for (int i = 0; i < N; i++) if (c[i] == sums[i]) n++;
puts(n == N ? "a" : "b");
// == check: keeps a flag
bool ok = true;
for (int i = 0; i < N; i++) ok = ok && c[i] == sums[i];
// == check: keeps a flag with &=
bool ok = true;
for (int i = 0; i < N; i++) ok &= twice[i] == i + i;
// == check: names the outcome first
for (int i = 0; i < N; i++) { bool equal = sums[i] == c[i]; if (!equal) n++; }
// == check: marks every line
for (int i = 0; i < N; i++) puts(c[i] == sums[i] ? "a" : "b");
// == check: walks while they agree
while (n < N && c[n] == sums[n]) n++;
// == check: an absolute tolerance
for (int i = 0; i < N; i++) if (fabs(a[i] + b[i] - c[i]) > 1e-5) { n = i; break; }
// == check: subtracts one term at a time
for (int i = 0; i < N; i++) if (1e-5 < std::abs(c[i] - a[i] - b[i])) n++;
// == check: a relative tolerance
for (int i = 1; i < N; i++) if (!(fabs((c[i] - sums[i]) / sums[i]) < 1e-4)) n++;
// == check: two one-sided tests
for (int i = 0; i < N; i++) { float d = sums[i] - c[i]; if (d > 0.01f || d < -0.01f) n++; }
// == check: negates by hand
for (int i = 0; i < N; i++) { float d = sums[i] - c[i]; if (d < 0) d = -d; if (d > 1e-3f) n++; }
// == check: a helper for two numbers
for (int i = 0; i < N; i++) if (!nearly(c[i], sums[i])) n++;
// == check: a helper for two arrays
n = same(c, sums, N);
// == check: the greatest error, only printed
float worst = 0;
for (int i = 0; i < N; i++) worst = fmax(worst, fabs(threes[i] - 3.0f));
std::cout << worst << std::endl;
// == check: the greatest error, kept with an if
float worst = 0;
for (int i = 0; i < N; i++) { float e = fabsf(c[i] - sums[i]); if (e > worst) worst = e; }
puts(worst < 1e-3 ? "a" : "b");
// == check: the greatest error, in a struct
Verdict v{0, 0};
for (int i = 0; i < N; i++) v.error = std::max(v.error, std::fabs((double)c[i] - sums[i]));
Verdict copy = v;
if (copy.error > 1e-6) puts("b");
// == check: the norm of the errors
double squares = 0, scale = 0;
for (int i = 0; i < N; i++) { double d = c[i] - sums[i]; squares += d * d; scale += sums[i] * sums[i]; }
puts(sqrt(squares / scale) < 1e-6 ? "a" : "b");
// == check: memcmp
puts(memcmp(c, sums, sizeof c) ? "b" : "a");
// == check: vectors
std::vector<float> got(c, c + N), wanted(sums, sums + N);
puts(got == wanted ? "a" : "b");
// == check: std::equal with a lambda
n = std::equal(c, c + N, sums, [](float x, float y) { return fabs(x - y) < 1e-4; });
// == check: a checksum against a formula
long sum = 0;
for (int value : twice) sum += value;
puts(sum == (long)N * (N - 1) ? "a" : "b");
// == check: long sums of each, by one loop
double both[2];
for (int k = 0; k < 2; k++) {
    const float* v = k ? sums : c;
    double sum = 0;
    for (int i = 0; i < 20 * N; i++) sum += v[i % N];
    both[k] = sum;
}
if (both[0] != both[1]) puts("b");
// == check: a checksum against a literal
if (std::accumulate(twice, twice + N, 0) != 9120) puts("b");
// == check: a recursive sum of each
puts(fabs(total(c, N) - total(sums, N)) < 0.01 ? "a" : "b");
// == check: one element against a literal
puts(twice[13] == 26 ? "a" : "b");
// == check: managed memory against a literal
for (int i = 0; i < N; i++) if (threes[i] != 3) n++;
// == check: a copy of the results
float kept[N];
memcpy(kept, c, sizeof c);
for (int i = 0; i < N; i++) if (kept[i] != sums[i]) n++;
// == check: inputs that have come back too
cudaMemcpy(a, d_a, sizeof a, cudaMemcpyDeviceToHost);
for (int i = 0; i < N; i++) if (c[i] != a[i] + b[i]) n++;
// == check: another kernel's results
plain<<<1, N>>>(d_a, d_b, d_c);
cudaMemcpy(sums, d_c, sizeof c, cudaMemcpyDeviceToHost);
for (int i = 0; i < N; i++) if (fabs(c[i] - sums[i]) > 1e-5) n++;
// == check: there and back
negate<<<1, N>>>(d_a);
halve<<<1, N>>>(d_a);
negate<<<1, N>>>(d_a);
cudaMemcpy(c, d_a, sizeof c, cudaMemcpyDeviceToHost);
for (int i = 0; i < N; i++) if (2 * c[i] != a[i]) n++;
puts(n ? "b" : "a");
// == check: a tolerance around 1
for (int i = 0; i < N; i++) if (std::abs(threes[i] / 3 - 1) > 1e-4f) n++;
// == check: an assertion
for (int i = 0; i < N; i++) assert(twice[i] == 2 * i);
// == check: the exit status
for (int i = 0; i < N; i++) if (twice[i] % 2) return 3;
n = twice[2] == 4;

// == other: counts outliers
for (int i = 0; i < N; i++) if (c[i] > 90 || fabs(c[i] - 50) > 20) n++;
// == other: counts what lies far from the mean
float mean = total(c, N) / N;
for (int i = 0; i < N; i++) if (fabs(c[i] - mean) > 0.5f) n++;
// == other: an argmax
float best = -1;
for (int i = 0; i < N; i++) if (c[i] > best) { best = c[i]; n = i; }
// == other: the nearest to a target
float best = 1e9;
for (int i = 0; i < N; i++) { float d = fabs(c[i] - sums[40]); if (d < best) { best = d; n = i; } }
// == other: the furthest from a centre
float furthest = 0;
for (int i = 0; i < N; i++) furthest = fmax(furthest, fabs(c[i] - 40.5f));
// == other: the greatest gain
float best = 0;
for (int i = 0; i < N; i++) if (c[i] - b[i] > best) best = c[i] - b[i];
// == other: runs until nothing changes
for (float change = 1; change > 0.01f;) {
    halve<<<1, N>>>(d_a);
    cudaMemcpy(c, d_a, sizeof c, cudaMemcpyDeviceToHost);
    change = 0;
    for (int i = 0; i < N; i++) { change = fmax(change, fabs(c[i] - a[i])); a[i] = c[i]; }
}
// == other: runs until it nears a target, and gives up
for (int round = 0; round < 3 && (round == 0 || fabs(c[9] - 0.001f) > 1e-4); round++) {
    halve<<<1, N>>>(d_a);
    cudaMemcpy(c, d_a, sizeof c, cudaMemcpyDeviceToHost);
}
// == other: counts one value
for (int i = 0; i < N; i++) if (c[i] == 20) n++;
n += std::count(twice, twice + N, 18) + std::count_if(c, c + N, [](float x) { return x == 7; });
// == other: counts what is not zero
for (int i = 0; i < N; i++) if (twice[i] != 0) n++;
for (int i = 0; i < N; i++) if (twice[i]) n++;
// == other: skips a marker
mark<<<1, N>>>(d_twice);
cudaMemcpy(twice, d_twice, sizeof twice, cudaMemcpyDeviceToHost);
for (int i = 0; i < N; i++) if (twice[i] != NONE) printf("%d\n", i);
puts(twice[5] == NONE ? "a" : "b");
// == other: counts what stops short of a limit
cap<<<1, N>>>(d_twice, 40);
cudaMemcpy(twice, d_twice, sizeof twice, cudaMemcpyDeviceToHost);
for (int i = 0; i < N; i++) if (twice[i] != 40) n++;
puts(twice[3] == 40 ? "a" : "b");
// == other: searches
while (twice[n] != 40) n++;
n += std::find(c, c + N, 1000.0f) - c;
// == other: measures the run of one value that they start with
int run = 0, change = N;
while (run < N && threes[run] == 3) run++;
for (int i = 0; i < N; i++) if (threes[i] != 3) { change = i; break; }
printf("%d %d\n", run, change);
// == check: asks whether that run is all of them
int run = 0;
while (run < N && threes[run] == 3) run++;
puts(run == N ? "a" : "b");
// == other: sorts results into bins
for (int i = 0; i < N; i++) for (int bin = 2; bin < 9; bin++) n += twice[i] == bin ? bin : 0;
// == other: counts fixed points
for (int i = 0; i < N; i++) if (twice[i] == i) n++;
// == other: counts what changed
for (int i = 0; i < N; i++) if (c[i] != a[i]) n++;
// == other: the greatest change
float most = 0;
for (int i = 0; i < N; i++) most = fmax(most, fabs(c[i] - b[i]));
// == other: tests digits
for (int i = 0; i < N; i++) if (twice[i] % 3 != 2 && (twice[i] & 6) != 4) n++;
// == other: draws them
for (int i = 0; i < N; i++) putchar(twice[i] == 4 ? '#' : '.');
switch (twice[3]) { case 2: n = 1; break; case 7: n = 2; break; default: n = 3; }
// == other: loops up to a result
std::vector<int> list(twice[4]);
for (int i = 0; i != twice[6]; i++) list.push_back(i);
// == other: sorts them
std::sort(c, c + N);
n = std::unique(c, c + N) - c;
std::cout << c[3] << twice[7] << std::endl;
// == other: overwrites them first
for (int i = 0; i < N; i++) c[i] = i;
for (int i = 0; i < N; i++) if (c[i] != sums[i]) n++;
// == other: always ends with the status 1
return 1;
