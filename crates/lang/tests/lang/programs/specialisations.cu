#include <cstdio>
#include <cstdlib>
#include <functional>
#include <limits>
#include <queue>
#include <stack>
#include <type_traits>
#include <utility>

template <class T, int N = 1> struct Kind { static const char* name(); };
template <class T, int N> const char* Kind<T, N>::name() { return "any"; }
template <class U, int N> struct Kind<U*, N> { static const char* name() { return "pointer"; } };
template <class U, int N> struct Kind<const U*, N> { static const char* name() { return "constant"; } };
template <class T> struct Kind<T, 0> { static const char* name() { return "none"; } };
template <class A> struct Kind<std::pair<A, A>> { static const char* name() { return "twins"; } };
template <> struct Kind<char*> { static const char* name() { return "text"; } };

template <int N, bool IsLast = N == 0> struct Sum { static const int value = N + Sum<N - 1>::value; };
template <int N> struct Sum<N, true> { static const int value = 0; };

template <class T> struct Add { T operator()(T a, T b) const { return a + b; } };
template <template <typename> class Op, class T> T apply(T a, T b) { return Op<T>()(a, b); }

template <class T> typename std::enable_if<std::is_integral<T>::value, int>::type pick(T) { return 1; }
template <class T, std::enable_if_t<std::is_floating_point_v<T>>* = nullptr> int pick(T) { return 2; }

struct Early {
    Early(int kind) { type = kind; stack[0] = kind; }
    int type, stack[2];
};

inline namespace first { struct Origin { int x = 6; }; }
int guarded() try { throw 8; } catch (int thrown) { return thrown; }

int halve(int x) { return x / 2; }
void repeat(int times, const std::function<void()>& work) { while (times--) work(); }

int main() {
    printf("%s %s %s %s ", Kind<int>::name(), Kind<int*>::name(), Kind<const int*, 3>::name(), Kind<float, 0>::name());
    printf("%s %s %s\n", Kind<std::pair<int, int>>::name(), Kind<std::pair<int, char>>::name(), Kind<char*>::name());
    printf("%d %g %d %d %d\n", Sum<4>::value, apply<Add>(1.5, 2.0), pick(3), pick(3.f), Early(4).type);
    printf("%zu %d %d\n", sizeof(std::conditional_t<false, char, double>), std::is_pointer<int*>::value, std::is_same_v<std::remove_reference_t<int&>, int>);

    int calls = 0;
    repeat(3, [&] { calls++; });
    std::function<int(int)> step = halve, factorial;
    factorial = [&](int n) { return n ? n * factorial(n - 1) : 1; };
    printf("%d %d %d\n", calls, step(9), factorial(5));

    int items[] = {3, 1, 2};
    qsort(items, 3, sizeof(int), [](const void* a, const void* b) { return *(const int*)a - *(const int*)b; });
    Origin origins[calls];
    printf("%d %d %d %d %d\n", items[0], origins[2].x, guarded(), std::numeric_limits<float>::max_digits10, std::numeric_limits<double>::digits10);

    std::queue<int> waiting;
    std::stack<int> pile;
    for (int i = 1; i <= 3; i++) waiting.push(i), pile.push(i);
    for (; !waiting.empty(); waiting.pop(), pile.pop()) printf("%d%d ", waiting.front(), pile.top());
}
