#include <algorithm>
#include <array>
#include <chrono>
#include <cmath>
#include <cstdlib>
#include <functional>
#include <iomanip>
#include <iostream>
#include <iterator>
#include <limits>
#include <memory>
#include <numeric>
#include <random>
#include <sstream>
#include <string>
#include <vector>
using namespace std;

template <class Items> void show(const Items& items) {
    for (const auto& item : items) cout << item << ' ';
    cout << endl;
}

void streams() {
    cout << 1.0 << ' ' << 0.1f << ' ' << 1e10 << ' ' << 123456.789 << ' ' << true << ' ' << 'c' << (unsigned char)65 << -5L << size_t(7) << "\n";
    cout << fixed << setprecision(2) << 3.14159 << setw(8) << 2.5 << left << setw(5) << 1 << '|' << right << setfill('0') << setw(4) << 42 << endl;
    cout << scientific << 1234.5 << defaultfloat << ' ' << 1234.5 << hex << ' ' << -1 << ' ' << 255 << dec << boolalpha << ' ' << false << showpos << 3 << noshowpos << flush;
    cout.precision(6);
    ostringstream text;
    text << "n=" << 5 << ',' << 0.5;
    cout << ' ' << text.str() << '\n';
}

void vectors() {
    vector<int> v(5), w{3, 1, 2}, filled(3, 7), empty;
    iota(v.begin(), v.end(), 1);
    v.insert(v.begin() + 1, w.begin(), w.end());
    v.erase(v.begin());
    v.push_back(v[0]);
    v.emplace_back(9);
    show(v);
    sort(v.begin(), v.end());
    v.erase(unique(v.begin(), v.end()), v.end());
    sort(w.rbegin(), w.rend());
    show(v); show(w);
    sort(v.begin(), v.end(), greater<int>());
    transform(v.begin(), v.end(), back_inserter(empty), [](int x) { return x * x; });
    reverse(empty.begin(), empty.end());
    partial_sum(filled.begin(), filled.end(), filled.begin());
    show(empty); show(filled);
    cout << accumulate(v.begin(), v.end(), 0.5) << *max_element(v.begin(), v.end()) << count_if(v.begin(), v.end(), [](int x) { return x % 2; })
         << (find(v.begin(), v.end(), 4) - v.begin()) << (v == w) << inner_product(w.begin(), w.end(), w.begin(), 0)
         << (lower_bound(empty.begin(), empty.end(), 10) - empty.begin()) << max({1, 5, 2}) << min(2.5, 1.5) << v.at(1) << v.back() << endl;
    vector<vector<float>> grid(2, vector<float>(3, 0.5f));
    grid[1][2] = 4;
    grid.resize(3);
    auto copy = grid;
    grid[1].clear();
    show(copy[1]);
    array<int, 4> fixed_size = {4, 2};
    generate(begin(fixed_size) + 2, end(fixed_size), rand);
    show(fixed_size);
    vector<pair<int, string>> pairs = {{2, "b"}, {1, "z"}, {1, "a"}};
    sort(pairs.begin(), pairs.end());
    for (auto it = pairs.begin(); it != pairs.end(); ++it) cout << it->first << it->second;
    unique_ptr<int[]> owned = make_unique<int[]>(3);
    unique_ptr<string> name(new string("owned"));
    owned[1] = 6;
    cout << owned.get()[1] << owned[2] << name->size() << *name << endl;
}

void strings() {
    string s = "thread", t(3, '-');
    s += ' ' + t + to_string(12) + "/" + to_string(0.5f);
    s[0] = toupper(s[0]);
    cout << s << s.size() << s.substr(2, 3) << s.find("12") << (s.find('?') == string::npos) << (s < "Z") << (t == "---") << stoi("41") + 1 << endl;
}

void numbers() {
    mt19937 engine(42);
    default_random_engine simple;
    uniform_int_distribution<int> die(1, 6);
    uniform_real_distribution<float> unit(-1.0f, 1.0f);
    uniform_real_distribution<> wide(0, 100);
    normal_distribution<float> bell(0, 2);
    for (int i = 0; i < 700; i++) engine();
    for (int i = 0; i < 3; i++) {
        cout << die(engine) << ' ' << unit(engine) << ' ' << wide(engine) << ' ' << bell(engine) << ' ';
        cout << die(simple) << ' ' << unit(simple) << ' ' << wide(simple) << endl;
    }
    vector<int> deck(10), odd(7);
    iota(deck.begin(), deck.end(), 0);
    iota(odd.begin(), odd.end(), 0);
    shuffle(deck.begin(), deck.end(), engine);
    shuffle(odd.begin(), odd.end(), default_random_engine(3));
    copy(deck.begin(), deck.end(), ostream_iterator<int>(cout, ","));
    show(odd);
    pair<int, int> drawn(rand() % 100, rand() % 100);
    printf("%d %d %d %d\n", drawn.first, drawn.second, die(engine), 10 * die(engine));
    cout << *minmax_element(deck.begin(), deck.end()).second << reduce(odd.begin(), odd.end()) << is_same<int, long>::value << is_floating_point<float>::value;
    cout << numeric_limits<int>::max() << numeric_limits<float>::lowest() << numeric_limits<double>::infinity() << endl;
    auto start = chrono::high_resolution_clock::now();
    chrono::duration<double, milli> elapsed = chrono::high_resolution_clock::now() - start;
    chrono::microseconds span(2500);
    cout << (elapsed.count() >= 0) << chrono::duration_cast<chrono::milliseconds>(span).count() << chrono::duration<float>(span).count() << endl;
}

int main() {
    streams();
    vectors();
    strings();
    numbers();
}
