#include <cstdio>
#include <cstdlib>
#include <memory>
#include <string>
#include <vector>

struct Shape {
    int id;
    explicit Shape(int id = 0) : id(id) { printf("Shape %s\n", name()); }
    virtual ~Shape() { printf("~Shape %s\n", name()); }
    virtual const char* name() const { return "shape"; }
    virtual double area(double scale = 1) const = 0;
    virtual Shape* clone() const = 0;
    double twice() const { return 2 * area(); }
};

class Square : public Shape {
    double area(double scale) const override { return side * side * scale; }
protected:
    double side;
public:
    Square(int id, double side) : Shape(id), side(side) {}
    const char* name() const override { return "square"; }
    Square* clone() const override { return new Square(*this); }
};

struct Named {
    std::string label = "unnamed";
    virtual ~Named() = default;
    virtual void show() { printf("%s\n", label.c_str()); }
};

struct Tile final : Named, Square {
    using Square::Square;
    ~Tile() { printf("~Tile\n"); }
    const char* name() const final;
    void show() override { printf("%s of %g, a %s: ", name(), side, Square::name()); Named::show(); }
};
const char* Tile::name() const { return "tile"; }

struct Empty { static int count() { return 3; } };
struct Point : Empty { int x, y; };
struct Point3 : Point { int z; };
int which(const Point&) { return 2; }
int which(const Empty&) { return 0; }
int which(void*) { return -1; }
int which(Point*) { return 22; }

template <class Derived> struct Doubler { int run() { return 2 * static_cast<Derived*>(this)->step(); } };
struct Seven : Doubler<Seven> { int step() { return 7; } };
template <class T> struct Box { T item; Box(T item) : item(item) {} T operator[](int i) const { return item + i; } };
template <class T> struct Crate : Box<T> { Crate(T item) : Box<T>(item) {} T get() { return this->item; } };
template <class T> T open(const Box<T>& box) { return box.item; }

struct Counted {
    void* operator new(size_t bytes) { printf("new %zu\n", bytes); return malloc(bytes); }
    void operator delete(void* memory) { printf("delete\n"); free(memory); }
};
struct Pair : Counted { int a, b; };
struct Speaker { int n; virtual int say() { return 1; } };
struct Loud : Speaker { int say() { return 2; } };
struct Outer { struct Inner; };
struct Outer::Inner : Speaker { int say() { return 3; } };
union Bits { unsigned whole; struct { unsigned short low, high; }; };

#pragma pack(push, 1)
struct Header { char kind; int size; };
#pragma pack(pop)
struct Loose { char kind; int size; };
struct Tight { short kind; double size; } __attribute__((packed));

int main() {
    {
        std::vector<std::unique_ptr<Shape>> shapes;
        shapes.push_back(std::make_unique<Square>(1, 3.0));
        shapes.emplace_back(new Tile(2, 0.5));
        shapes.emplace_back(shapes[0]->clone());
        for (auto& shape : shapes) {
            printf("%d %s %g %g\n", shape->id, shape->name(), shape->area(), shape->twice());
            if (Named* named = dynamic_cast<Named*>(shape.get())) named->show();
        }
        Shape& second = *shapes[1];
        Tile* tile = static_cast<Tile*>(&second);
        tile->label = "blue";
        tile->Named::show();
        Shape *same = tile, *none = (Tile*)nullptr;
        printf("%d %d %d\n", same == &second, same == tile, none == nullptr);
    }
    Point3 point{{{}, 1, 2}, 3};
    Point flat = point;
    printf("%d %d %d %d %zu %d %d\n", flat.x, point.y, point.z, Point3::count(), sizeof(Point), which(point), which(&point));
    Crate<float> crate(1.5f);
    printf("%d %g %g %g\n", Seven().run(), crate.get(), crate[2], open(crate));
    Pair* pair = new Pair();
    printf("%d\n", pair->b);
    delete pair;

    Loud loud = Loud();
    Speaker sliced = loud, *speaker = &sliced;
    sliced = loud;
    printf("%d %d %d\n", loud.n, speaker->say(), ((Speaker&)loud).say());
    struct Outer::Inner inner;
    speaker = &inner;
    printf("%d\n", speaker->say());
    Bits bits;
    bits.whole = 0x10002;
    Header header = {'a', 1 << 20};
    printf("%d %d %zu %zu %zu %d\n", bits.low, bits.high, sizeof header, sizeof(Loose), sizeof(Tight), header.size);
}
