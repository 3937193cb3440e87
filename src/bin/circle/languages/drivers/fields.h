// Lets the driver read the fields of a C++ class. The generated file has a CIRCLE_FIELD for each field,
// and snapshot.h is the other side. As in driver.h, every name has a prefix.

// Only its address matters, which stands for the type.
template <class circle_T> struct circle_type { static char circle_tag; };
template <class circle_T> char circle_type<circle_T>::circle_tag;

#define CIRCLE_TAG(...) &circle_type<__VA_ARGS__>::circle_tag
#undef CIRCLE_NODES
#define CIRCLE_NODES()                                                                             \
    if (circle_is(circle, "nodes")) circle_add_snapshot(*circle->circle_object, CIRCLE_TAG(circle_class))

template <class circle_T> void circle_show(const circle_T& circle_value);

template <class circle_T, class circle_Items> void circle_show_items(const circle_Items& circle_items, circle_size circle_count) {
    circle_add_json("[");
    for (circle_size circle_i = 0; circle_i < circle_count && circle_i < 64; circle_i++) {
        circle_add_json(circle_i == 0 ? "" : ",");
        circle_show<circle_T>(circle_items[circle_i]);
    }
    circle_add_json("]");
}

template <class circle_T> void circle_show_pointer(const circle_T* circle_target, circle_rank<0>) {
    circle_add_link(circle_target, CIRCLE_TAG(circle_T));
}

template <class circle_T>
auto circle_show_pointer(const circle_T* circle_target, circle_rank<1>) -> decltype(void(circle_target + 1)) {
    circle_size circle_count = circle_array_bytes(circle_target, CIRCLE_TAG(circle_T)) / sizeof(circle_T);
    if (circle_count > 0) {
        circle_show_items<circle_T>(circle_target, circle_count);
    } else {
        circle_add_link(circle_target, CIRCLE_TAG(circle_T));
    }
}

template <bool circle_condition> struct circle_only_if {};
template <> struct circle_only_if<true> { typedef void circle_void; };
template <class circle_T> struct circle_no_class : circle_only_if<!__is_class(circle_T)> {};

template <class circle_T> void circle_show(const circle_T&, circle_rank<0>) { circle_add_json("{\"why\":\"unknown\"}"); }

template <class circle_T>
auto circle_show(const circle_T& circle_value, circle_rank<1>)
    -> decltype(typename circle_no_class<circle_T>::circle_void(), void(circle_value % 2)) {
    circle_add_number(&circle_value, sizeof circle_value, circle_value, static_cast<circle_T>(2) == static_cast<circle_T>(3));
}

template <class circle_T>
auto circle_show(circle_T* const& circle_target, circle_rank<2>) -> decltype(circle_show_pointer(circle_target, circle_rank<1>())) {
    circle_show_pointer(circle_target, circle_rank<1>());
}

template <class circle_T, circle_size circle_n> void circle_show(const circle_T (&circle_items)[circle_n], circle_rank<3>) {
    circle_show_items<circle_T>(circle_items, circle_n);
}

// The rest are for the library's smart pointers, its lists, sets and maps, and its vectors.
template <class circle_T>
auto circle_show(const circle_T& circle_owner, circle_rank<4>)
    -> decltype(void(static_cast<typename circle_T::element_type*>(0)), circle_show_pointer(circle_owner.get(), circle_rank<1>())) {
    circle_show_pointer(circle_owner.get(), circle_rank<1>());
}

template <class circle_T> bool circle_is_linked(const circle_T&, circle_rank<0>) { return false; }
template <class circle_T>
auto circle_is_linked(const circle_T& circle_items, circle_rank<1>) -> decltype(void(circle_items.front()), true) {
    return true;
}

template <class circle_T>
auto circle_show(const circle_T& circle_items, circle_rank<5>)
    -> decltype(void(circle_items.max_size()), void(circle_items.begin())) {
    int circle_i = 0;
    circle_add_json("{\"collection\":[");
    for (auto circle_at = circle_items.begin(); circle_at != circle_items.end() && circle_i < 64; ++circle_at) {
        circle_add_json(circle_i++ == 0 ? "" : ",");
        circle_show(*circle_at);
    }
    circle_add_json(circle_is_linked(circle_items, circle_rank<1>()) ? "],\"linked\":true}" : "],\"linked\":false}");
}

template <class circle_T>
auto circle_show(const circle_T& circle_items, circle_rank<6>)
    -> decltype(void(circle_items.max_size()), void(static_cast<typename circle_T::value_type>(circle_items[0]))) {
    circle_show_items<typename circle_T::value_type>(circle_items, circle_items.size());
}

template <class circle_T> void circle_show(const circle_T& circle_value) {
    if (circle_knows(CIRCLE_TAG(circle_T))) {
        circle_add_link(__builtin_addressof(circle_value), CIRCLE_TAG(circle_T));
    } else {
        circle_show(circle_value, circle_rank<6>());
    }
}

template <class circle_T, class circle_Base, class circle_F>
void circle_show_member(const void* circle_object, circle_F circle_Base::*circle_member) {
    // This kind of cast also reaches a private base class.
    circle_show(((const circle_Base*)static_cast<const circle_T*>(circle_object))->*circle_member);
}

template <class circle_Names, class circle_T, auto circle_member> struct circle_field {
    static void circle_read(const void* circle_object) { circle_show_member<circle_T>(circle_object, circle_member); }
    static const int circle_known;
};

template <class circle_Names, class circle_T, auto circle_member>
const int circle_field<circle_Names, circle_T, circle_member>::circle_known =
    circle_Names::circle_tell(CIRCLE_TAG(circle_T), circle_read);

// An explicit instantiation may name private members, so the class is compiled just as it is.
#define CIRCLE_FIELD(place, class_name, name, ...)                                                 \
    struct circle_names_##place {                                                                  \
        static int circle_tell(const void* circle_tag, circle_reader circle_read) {                \
            return circle_know_field(place, circle_tag, #class_name, #name, circle_read);          \
        }                                                                                          \
    };                                                                                             \
    template struct circle_field<circle_names_##place, __VA_ARGS__, &__VA_ARGS__::name>
