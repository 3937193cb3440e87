// Joins driver.c to the code that it calls. A generated file includes that code, then this header, and
// then defines circle_obey.
//
// The code's macros are in force here. So this includes no other header, and every name has a prefix.

#undef main
#undef int

struct circle_call {
    // The address: a place among the classes and functions of this build.
    int circle_entry;
    // A verb of process/driver.rs, or the name of a method. That of a list is followed by the forms of its arguments.
    const char* circle_name;
    void** circle_object;
    void* circle_original;
    // A range has its length here, and starts with circle_first.
    long long circle_numbers[3];
    long long circle_first;
    // An array has its length among the numbers, and its values here.
    int* circle_many;
};

void circle_obey(const struct circle_call* circle);

int circle_is(const struct circle_call* circle, const char* circle_name);
int circle_int(const struct circle_call* circle, int circle_place);
void circle_missing(const char* circle_what) __attribute__((noreturn));
void circle_start_clock(void);
void circle_stop_clock(void);

// These write what the call has returned.
void circle_add_json(const char* circle_json);
void circle_add_integer(long long circle_value);
void circle_add_fraction(double circle_value);
void circle_add_text(const char* circle_text);

// snapshot.h has these. A tag is an address that stands for a type.
typedef __SIZE_TYPE__ circle_size;
typedef void (*circle_reader)(const void* circle_object);
int circle_know_field(int circle_place, const void* circle_tag, const char* circle_class, const char* circle_name, circle_reader);
int circle_knows(const void* circle_tag);
void circle_add_snapshot(const void* circle_object, const void* circle_tag);
void circle_add_link(const void* circle_target, const void* circle_tag);
void circle_add_number(const void* circle_bytes, circle_size, long long circle_value, int circle_is_bool);
void circle_add_digits(const char* circle_digits);
// Gives the number of bytes in the array that starts there, or 0 if none does.
circle_size circle_array_bytes(const void* circle_start, const void* circle_tag);

// The holder of a list needs these.
void* circle_zeros(circle_size);
char* circle_text(int circle_value);
int circle_number(const char* circle_digits);
#define CIRCLE_SPARE __attribute__((unused))
#define CIRCLE_CALL_POINTER(call) circle_add_json((call) ? "{\"type\":\"\"}" : "null")
// Returns the node `circle_at` that `is_it`, within a few steps from one of the `starts`.
#define CIRCLE_FIND(type, starts, step, is_it)                                                     \
    for (circle_size circle_i = 0; circle_i < sizeof starts / sizeof *starts; circle_i++) {        \
        type* circle_at = starts[circle_i];                                                        \
        for (int circle_left = 16; circle_at && circle_left > 0; circle_left--, circle_at = step) { \
            if (is_it) return circle_at;                                                           \
        }                                                                                          \
    }                                                                                              \
    return 0

#ifndef __cplusplus

#define CIRCLE_CALL_VOID(call) circle_start_clock(), call, circle_stop_clock()
#define CIRCLE_CALL(call)                                                                          \
    circle_start_clock();                                                                          \
    long long circle_returned = call;                                                              \
    circle_stop_clock();                                                                           \
    circle_add_integer(circle_returned)

#else

// Of several functions that fit, the one with the highest rank is chosen.
template <int circle_n> struct circle_rank : circle_rank<circle_n - 1> {};
template <> struct circle_rank<0> {};

template <class circle_T> void circle_add(const circle_T& circle_value);

template <class circle_T> void circle_add(const circle_T&, circle_rank<0>) { circle_add_json("null"); }

template <class circle_T>
auto circle_add(const circle_T& circle_value, circle_rank<1>) -> decltype(void(static_cast<double>(circle_value))) {
    long long circle_whole = static_cast<long long>(circle_value);
    if (static_cast<double>(circle_whole) == static_cast<double>(circle_value)) {
        circle_add_integer(circle_whole);
    } else {
        circle_add_fraction(static_cast<double>(circle_value));
    }
}

template <class circle_T>
auto circle_add(const circle_T& circle_items, circle_rank<2>) -> decltype(void(circle_items.begin())) {
    const char* circle_comma = "";
    circle_add_json("[");
    for (auto&& circle_item : circle_items) {
        circle_add_json(circle_comma);
        circle_add(circle_item);
        circle_comma = ",";
    }
    circle_add_json("]");
}

template <class circle_T>
auto circle_add(const circle_T& circle_text, circle_rank<3>) -> decltype(circle_add_text(circle_text.c_str())) {
    circle_add_text(circle_text.c_str());
}

template <class circle_T> void circle_add(const circle_T& circle_value) { circle_add(circle_value, circle_rank<3>()); }
template <> inline void circle_add(const bool& circle_value) { circle_add_json(circle_value ? "true" : "false"); }

template <class circle_F> auto circle_time(circle_F circle_f, circle_rank<1>) -> decltype(void(sizeof(circle_f()))) {
    circle_start_clock();
    auto circle_returned = circle_f();
    circle_stop_clock();
    circle_add(circle_returned);
}

template <class circle_F> void circle_time(circle_F circle_f, circle_rank<0>) {
    circle_start_clock();
    circle_f();
    circle_stop_clock();
}

#define CIRCLE_CALL(call) circle_time([&] { return call; }, circle_rank<1>())
#define CIRCLE_CALL_VOID(call) circle_time([&] { call; }, circle_rank<0>())

// What a class lacks fails only when it is used, so it costs only the groups that use it.
template <class circle_T, class circle_F>
auto circle_try(circle_T& circle_self, circle_F circle_f, const char*, circle_rank<1>) -> decltype(void(circle_f(circle_self))) {
    CIRCLE_CALL(circle_f(circle_self));
}

template <class circle_T, class circle_F> void circle_try(circle_T&, circle_F, const char* circle_what, circle_rank<0>) {
    circle_missing(circle_what);
}

// `code` may use the object `circle_self`, as a `type`. The generated file names the class `circle_class`,
// and the class through which its methods are called `circle_base`.
#define CIRCLE_TRY(name, type, object, what, code)                                                 \
    if (circle_is(circle, name))                                                                   \
    circle_try(*static_cast<type*>(static_cast<circle_class*>(object)),                            \
               [&](auto& circle_self) -> decltype(code) { return code; }, what, circle_rank<1>())

#define CIRCLE_NEW(...) if (circle_is(circle, "new")) *circle->circle_object = new circle_class(__VA_ARGS__)

// fields.h replaces this, if the fields can be read.
#define CIRCLE_NODES()

#define CIRCLE_METHOD(name, ...)                                                                   \
    CIRCLE_TRY(#name, circle_base, *circle->circle_object, "public method " #name "()", circle_self.name(__VA_ARGS__))

template <class circle_T>
auto circle_copy(circle_T& circle_original, void** circle_place) -> decltype(void(new circle_T(circle_original))) {
    *circle_place = new circle_T(circle_original);
}

#define CIRCLE_COPY()                                                                              \
    CIRCLE_TRY("copy", circle_class, circle->circle_original,                                      \
               "copy constructor that can be called",                                              \
               circle_copy(circle_self, circle->circle_object));                                   \
    if (circle_is(circle, "destroy")) delete static_cast<circle_class*>(*circle->circle_object)

#define CIRCLE_ASSIGN()                                                                            \
    CIRCLE_TRY("assign", circle_class, *circle->circle_object,                                     \
               "assignment operator that can be called",                                           \
               void(circle_self = *static_cast<circle_class*>(circle->circle_original)))

#endif
