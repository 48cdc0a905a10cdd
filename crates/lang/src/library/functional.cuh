// `std::function`, for up to five parameters.

namespace std {
template <class Signature> struct function;

#define SPREAD(...) __VA_ARGS__
#define FUNCTION(types, params, args) \
    template <class R SPREAD types> struct function<R params> { \
        struct _callable { \
            virtual ~_callable() {} \
            virtual R _call params = 0; \
            virtual _callable* _copy() = 0; \
        }; \
        template <class F> struct _holder : _callable { \
            F _held; \
            _holder(F held) : _held(held) {} \
            R _call params { return (R)_held args; } \
            _callable* _copy() { return new _holder(_held); } \
        }; \
        _callable* _target = nullptr; \
        function(nullptr_t = nullptr) {} \
        function(const function& other) : _target(other._target ? other._target->_copy() : nullptr) {} \
        template <class F> function(F held) : _target(new _holder<F>(held)) {} \
        ~function() { delete _target; } \
        function& operator=(function other) { std::swap(_target, other._target); return *this; } \
        explicit operator bool() const { return _target; } \
        R operator() params const { return _target->_call args; } \
    };
FUNCTION((), (), ())
FUNCTION((, class A), (A a), (a))
FUNCTION((, class A, class B), (A a, B b), (a, b))
FUNCTION((, class A, class B, class C), (A a, B b, C c), (a, b, c))
FUNCTION((, class A, class B, class C, class D), (A a, B b, C c, D d), (a, b, c, d))
FUNCTION((, class A, class B, class C, class D, class E), (A a, B b, C c, D d, E e), (a, b, c, d, e))
}

