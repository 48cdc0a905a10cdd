// Special members that are declared in a class, and defaulted outside it.
#include <cstdio>
#include <utility>

struct Loud {
    int id = 1;
    Loud() { printf("make "); }
    Loud(const Loud& other) : id(other.id) { printf("copy "); }
    Loud(Loud&& other) : id(other.id) { printf("move "); }
    Loud& operator=(const Loud& other) { id = other.id; printf("assign "); return *this; }
    Loud& operator=(Loud&& other) { id = other.id; printf("move-assign "); return *this; }
    ~Loud() { printf("end%d ", id); }
};

struct Shape {
    int sides = 3;
    virtual int corners() const { return 0; }
    virtual ~Shape();
};
Shape::~Shape() = default;

struct Tile : Shape {
    Loud loud;
    int cells[2] = {4, 5};
    Tile();
    Tile(const Tile&);
    Tile(Tile&& other) noexcept;
    Tile& operator=(const Tile&);
    Tile& operator=(Tile&&);
    ~Tile();
    int corners() const override { return sides + cells[1]; }
};
Tile::Tile() = default;
Tile::Tile(const Tile&) = default;
Tile::Tile(Tile&& other) noexcept = default;
Tile& Tile::operator=(const Tile&) = default;
Tile&Tile::operator=(Tile&&)=default;
Tile::~Tile() = default;

template <class T> struct Box {
    T value = 7;
    Box();
    Box(const Box&);
};
template <class T> Box<T>::Box() = default;
template <class T> Box<T>::Box(const Box&) = default;

int main() {
    {
        Tile a;
        a.sides = 6;
        a.cells[1] = 10;
        a.loud.id = 2;
        Tile b = a, c = std::move(a), d, e;
        (d = b).sides += 1;
        e = std::move(c);
        Shape* shape = new Tile(d);
        printf("%d %d %d ", b.corners(), e.corners(), shape->corners());
        delete shape;
    }
    Box<int> box;
    box.value += 1;
    Box<int> copy = box;
    printf("%d\n", copy.value);
}
