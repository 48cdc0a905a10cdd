// What the language itself needs. The checker calls the functions here by name.

#define BOTH __host__ __device__

typedef unsigned long size_t, uintptr_t, uintmax_t, uint64_t, ulong;
typedef long ssize_t, ptrdiff_t, intptr_t, intmax_t, int64_t;
typedef signed char int8_t;
typedef unsigned char uint8_t, u_char;
typedef short int16_t;
typedef unsigned short uint16_t, ushort;
typedef int int32_t;
typedef unsigned uint32_t, uint, u_int;
typedef long off_t;

BOTH void* malloc(size_t bytes) = Malloc;
BOTH void free(void* pointer) = Free;
BOTH void* memcpy(void* to, const void* from, size_t bytes) = Memcpy;
void* memmove(void* to, const void* from, size_t bytes) = Memcpy;
BOTH void* memset(void* to, int byte, size_t bytes) = Memset;
BOTH void __assert_fail(const char* text, const char* file, int line, const char* function) = AssertFail;

template <class T> BOTH void __destroy(T& object) = Destroy;
template <class T> BOTH void __destroy_whole(T& object) = DestroyWhole;
template <class T> BOTH bool __is_plain(const T* pointer = nullptr) = IsPlain;
template <class T> BOTH bool __has_destructor(const T* pointer = nullptr) = HasDestructor;
template <class T> BOTH bool __is_array(const T* pointer = nullptr) = IsArray;

template <class T> BOTH void __construct_each(T* items, size_t count) {
    if constexpr (__is_plain<T>()) {
        if (count) memset(items, 0, count * sizeof(T));
    } else {
        for (size_t i = 0; i < count; i++) new (items + i) T();
    }
}

template <class T> BOTH void __copy_each(T* to, T* from, size_t count) {
    if constexpr (__is_plain<T>()) {
        if (count) memcpy(to, from, count * sizeof(T));
    } else {
        for (size_t i = 0; i < count; i++) new (to + i) T((const T&)from[i]);
    }
}

template <class T> BOTH void __assign_each(T* to, T* from, size_t count) {
    for (size_t i = 0; i < count; i++) to[i] = (const T&)from[i];
}

template <class T> BOTH void __destroy_each(T* items, size_t count) {
    if constexpr (__has_destructor<T>()) {
        while (count) __destroy(items[--count]);
    }
}

// An array whose elements have destructors keeps its length in a header, for `delete[]`.
template <class T> BOTH T* __new_array(size_t count) {
    T* items;
    if constexpr (__has_destructor<T>()) {
        size_t* header = (size_t*)malloc(16 + count * sizeof(T));
        header[0] = count;
        items = (T*)(header + 2);
    } else {
        items = (T*)malloc(count * sizeof(T));
    }
    __construct_each(items, count);
    return items;
}

template <class T> BOTH void __delete_array(const T* items) {
    if (!items) return;
    size_t* header = (size_t*)items - 2;
    __destroy_each((T*)items, header[0]);
    free(header);
}

template <class T> BOTH void __delete(const T* object) {
    if (!object) return;
    void* whole = dynamic_cast<void*>((T*)object);
    __destroy_whole(*(T*)object);
    free(whole);
}

// For a class with its own `operator new` or `operator delete`.
template <class T> BOTH T* __own_new() { return (T*)T::operator_new(sizeof(T)); }
template <class T> BOTH void __own_delete(const T* object) {
    if (!object) return;
    void* whole = dynamic_cast<void*>((T*)object);
    __destroy_whole(*(T*)object);
    T::operator_delete(whole);
}

BOTH void __bad_virtual_call() {
    __assert_fail("the object was constructed on this side, host or device, and the function is not pure", "", 0, "a virtual call");
}

BOTH void __bad_function_pointer() {
    __assert_fail("the pointer is to a function that can run here", "", 0, "a call through a pointer");
}

int __argument_count() = ArgumentCount;
char** __arguments() = Arguments;

namespace std {
template <class T> struct initializer_list {
    const T* _items;
    size_t _size;
    BOTH const T* begin() const { return _items; }
    BOTH const T* end() const { return _items + _size; }
    BOTH size_t size() const { return _size; }
};
}

