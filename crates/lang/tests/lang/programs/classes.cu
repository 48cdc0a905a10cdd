#include <cstdio>
#include <iostream>
#include <string>
#include <vector>

struct Noisy {
    int id;
    Noisy* self;
    Noisy(int id = 0) : id(id), self(this) { printf("+%d ", id); }
    Noisy(const Noisy& other) : id(other.id + 100), self(this) { printf("c%d ", id); }
    ~Noisy() { printf("-%d ", id); }
    bool is_home() const { return self == this; }
};
struct Holder { Noisy first{1}, rest[2]; };

class Vec {
    float x, y;
public:
    static int made;
    Vec() : Vec(0, 0) {}
    Vec(float x, float y);
    Vec operator+(const Vec& other) const { return {x + other.x, y + other.y}; }
    Vec& operator*=(float by) { x *= by; this->y *= by; return *this; }
    Vec operator-() const { return Vec(-x, -y); }
    float& operator[](int i) { return i ? y : x; }
    explicit operator bool() const { return x || y; }
    float scaled(float by) const { auto f = [&] { return x * by; }; return f(); }
    friend std::ostream& operator<<(std::ostream& out, const Vec& v) { return out << '(' << v.x << ", " << v.y << ')'; }
};
int Vec::made = 0;
Vec::Vec(float x, float y) : x(x), y(y) { made++; }

template <typename T, int N = 2> struct Stack {
    T items[N];
    void push(const T& item);
    bool is_full() const { return count < N ? false : true; }
    int count = 0;
};
template <typename T, int N> void Stack<T, N>::push(const T& item) { if (!is_full()) items[count++] = item; }
template <class T> T largest(T a, T b);
template <class T, int N> T sum(const T (&items)[N]) { T total{}; for (auto& item : items) total = total + item; return total; }
template <class T> const char* which(T) { return "value"; }
template <class T> const char* which(T*) { return "pointer"; }
const char* which(const int&) { return "int"; }
template <int N> int triangle() { if constexpr (N == 0) return 0; else return N + triangle<N - 1>(); }
template <class F> auto twice(F f, int x) -> decltype(f(x)) { return f(f(x)); }
struct Student { std::string name; std::vector<int> marks; };

Noisy make(int id) { Noisy made(id); return made; }
int early(int n) { Noisy a(10); for (int i = 0; ; i++) { Noisy b(20 + i); if (i == n) return b.id; if (i == 0) continue; } }

int main() {
    { Noisy a(1), b = a; const Noisy& kept = make(2); printf("[%d %d %d] ", a.is_home(), b.is_home(), kept.id); }
    printf("%d\n", early(1));
    printf("%d\n", make(3).id + (make(4).id > 9 && make(5).id));
    { Holder holder; Holder copy = holder; }
    delete[] new Noisy[2];
    delete new Noisy(7);

    Vec a(1, 2), b, c = a + Vec{3, 4};
    (c *= 2)[1] += 1;
    std::cout << '\n' << c << -a << (b ? "set" : "unset") << Vec::made << ' ' << a.scaled(3) << '\n';

    Stack<double> stack;
    for (int i = 0; i < 3; i++) stack.push(i + 0.5);
    int numbers[] = {1, 2, 3}, n = 4;
    std::cout << stack.count << sum(stack.items) << sum(numbers) << largest(2, 3) << largest<float>(2, 1.5) << triangle<4>()
              << which(n) << which(&n) << which(1.0) << '\n';

    const int fixed = 3;
    auto counter = [n]() mutable { return ++n; };
    auto add = [&](auto x) { n += x; return x + fixed; };
    auto nested = [=](int x) { return [&] { return x + n + numbers[1]; }(); };
    counter();
    std::cout << counter() << ' ' << add(1) << ' ' << add(1.5) << ' ' << n << ' ' << twice(nested, 1) << '\n';

    std::vector<Student> students = {{"Ada", {1, 2}}, {"Bo", {}}};
    Student other = students[0];
    other.marks.push_back(3);
    students[1] = other;
    students.push_back({"Cy", {9}});
    for (const auto& student : students) std::cout << student.name << student.marks.size() << ' ';
    std::cout << std::endl;
}

template <class T> T largest(T a, T b) { return a > b ? a : b; }
