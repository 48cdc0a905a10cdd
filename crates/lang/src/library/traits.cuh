// <type_traits>.

namespace std {
typedef decltype(nullptr) nullptr_t;

template <class T, T Value> struct integral_constant {
    static constexpr T value = Value;
    BOTH constexpr operator T() const { return Value; }
};
template <bool Value> using bool_constant = integral_constant<bool, Value>;
typedef bool_constant<true> true_type;
typedef bool_constant<false> false_type;

template <bool Holds, class T = void> struct enable_if {};
template <class T> struct enable_if<true, T> { typedef T type; };
template <bool Holds, class T = void> using enable_if_t = typename enable_if<Holds, T>::type;
template <bool Holds, class A, class B> struct conditional { typedef A type; };
template <class A, class B> struct conditional<false, A, B> { typedef B type; };
template <bool Holds, class A, class B> using conditional_t = typename conditional<Holds, A, B>::type;

#define REMOVE(what, pattern) \
    template <class T> struct remove_##what { typedef T type; }; \
    template <class T> struct remove_##what<pattern> { typedef T type; }; \
    template <class T> using remove_##what##_t = typename remove_##what<T>::type;
REMOVE(const, const T) REMOVE(cv, const T) REMOVE(pointer, T*) REMOVE(reference, T&)
template <class T> struct remove_reference<T&&> { typedef T type; };
template <class T> struct remove_pointer<T* const> { typedef T type; };

template <class A, class B> struct is_same : false_type {};
template <class T> struct is_same<T, T> : true_type {};

#define IS(U) is_same<const T, const U>::value
#define IS_EITHER(U) (IS(U) || IS(unsigned U))
#define TRAIT(name, ...) template <class T> struct name : bool_constant<(__VA_ARGS__)> {};
TRAIT(is_pointer, !IS(remove_pointer_t<T>))
TRAIT(is_floating_point, IS(float) || IS(double))
TRAIT(is_integral, IS(bool) || IS(signed char) || IS_EITHER(char) || IS_EITHER(short) || IS_EITHER(int) || IS_EITHER(long) || IS_EITHER(long long))
TRAIT(is_arithmetic, is_integral<T>::value || is_floating_point<T>::value)
template <class T> constexpr bool __is_signed() {
    if constexpr (is_arithmetic<T>::value) return T(-1) < T(0);
    else return false;
}
TRAIT(is_signed, __is_signed<T>())
TRAIT(is_unsigned, is_arithmetic<T>::value && !__is_signed<T>())
}

