#include <iostream>
#include <memory>
#include <stdexcept>
#include <string>
#include <vector>

struct Guard {
    int id;
    ~Guard() { std::cout << "~" << id << " "; }
};

class Failure : public std::runtime_error {
public:
    int code;
    Failure(int code) : std::runtime_error("failure " + std::to_string(code)), code(code) {}
};
struct Quiet : std::exception { const char* what() const noexcept override { return "quiet"; } };

int dive(int depth) {
    Guard guard{depth};
    if (depth == 0) throw Failure(7);
    return dive(depth - 1) + 1;
}

int attempt(int kind) {
    try {
        auto held = std::unique_ptr<Guard>(new Guard{9});
        if (kind == 0) throw 42;
        if (kind == 1) throw "text";
        if (kind == 2) throw Quiet();
        if (kind == 3) return std::vector<int>(2).at(5);
        if (kind == 4) return std::stoi("x");
        if (kind == 5) throw 1.5;
        return 100;
    } catch (int number) {
        return number;
    } catch (const char* text) {
        std::cout << text << " ";
    } catch (const std::out_of_range&) {
        std::cout << "range ";
    } catch (std::exception& error) {
        std::cout << error.what() << " ";
    } catch (...) {
        std::cout << "other ";
    }
    return -1;
}

int main() {
    int result = 5;
    try {
        try {
            result = dive(2);
        } catch (const std::logic_error&) {
            std::cout << "wrong handler";
        } catch (const std::runtime_error& error) {
            std::cout << error.what() << " ";
            throw;
        }
    } catch (Failure failure) {
        std::cout << failure.code << " " << result << "\n";
    }
    for (int kind = 0; kind < 7; kind++) {
        int answer = attempt(kind);
        std::cout << answer << "\n";
    }
    for (int i = 0; i < 4; i++) {
        try {
            if (i == 0) continue;
            if (i == 2) break;
            throw i;
        } catch (int caught) {
            std::cout << "caught " << caught << "\n";
        }
    }
}
